// Keeps a solution for the board as it stands, and shows how many moves are left.

import { type Answer, lookUp, type Puzzle, unsolvable } from "#engine";
import type { Background } from "./background.ts";
import { counted, enable, find, say } from "./dom.ts";
import type { Errors } from "./errors.ts";
import type { Game } from "./game.ts";

/** A solution that a search gave, after the moves that were made by then. */
interface Route {
  played: string;
  moves: string;
  atLeast: number;
}

export class Advisor {
  readonly #game: Game;
  readonly #background: Background;
  /** A player who follows one needs no new search, and so is never led in a circle. */
  #routes: Route[] = [];
  #puzzle?: Puzzle;
  #search?: Promise<void>;

  constructor(game: Game, background: Background, errors: Errors) {
    [this.#game, this.#background] = [game, background];
    game.onChange(() => {
      if (game.puzzle !== this.#puzzle) [this.#puzzle, this.#routes] = [game.puzzle, []];
      this.#search = undefined;
      background.drop();
      errors.run(async () => {
        await this.solution();
      });
    });
    errors.onClick("prove", () => {
      // The button that was pressed is about to go.
      find("button", "solve").focus();
      return this.#start("shortest");
    });
  }

  /** The best that is known, after a search if none is. It is `null` for an unsolvable board. */
  async solution(): Promise<string | null> {
    if (unsolvable(this.#game.now)) {
      show("No solution", "No moves lead to this goal.");
      return null;
    }
    if (this.#known().moves === null) await (this.#search ?? this.#start("short"));
    this.#show();
    return this.#known().moves;
  }

  #start(name: "short" | "shortest"): Promise<void> {
    const { now, played } = this.#game;
    const search = this.#background
      .call(name, now)
      .then(({ moves, atLeast, gaveUp }) => {
        if (moves === null) throw new Error(`the search gave up: ${gaveUp ?? ""}`);
        this.#routes.push({ played, moves, atLeast });
      })
      .finally(() => {
        if (this.#search !== search) return;
        this.#search = undefined;
        this.#show();
      });
    this.#search = search;
    this.#show();
    return search;
  }

  #known(): Pick<Answer, "moves" | "atLeast"> {
    const { now, played } = this.#game;
    let { moves, atLeast } = lookUp(now);
    for (const route of this.#routes) {
      const made = played.length - route.played.length;
      if (made < 0 || !(route.played + route.moves).startsWith(played)) continue;
      const rest = route.moves.slice(made);
      if (moves === null || rest.length < moves.length) moves = rest;
      atLeast = Math.max(atLeast, route.atLeast - made);
    }
    return { moves, atLeast };
  }

  #show(): void {
    const [{ moves, atLeast }, { made }] = [this.#known(), this.#game];
    if (moves === null) {
      const state = this.#search ? "Looking for a solution…" : "Hint or Solve will search.";
      show(`${atLeast} or more moves`, state, true);
    } else if (moves === "") {
      show("Solved", made ? `In ${counted(made, "move")}.` : "This is the goal.");
    } else if (moves.length === atLeast) {
      show(`${counted(moves.length, "move")} to go`, "By a shortest solution.", true);
    } else {
      const bound = `Not proven shortest (≥ ${atLeast.toLocaleString("en")}).`;
      show(`${counted(moves.length, "move")} to go`, bound, true, !this.#search);
    }
  }
}

function show(distance: string, proof: string, hasMoves = false, mayProve = false): void {
  say(find("p", "distance"), distance);
  say(find("p", "proof"), proof);
  enable(find("button", "hint"), hasMoves);
  enable(find("button", "solve"), hasMoves);
  find("button", "prove").hidden = !mayProve;
}
