// Shows the game's sequence of moves, with controls to step through it or play it back.

import { enable, find, make, say } from "./dom.ts";
import type { Errors } from "./errors.ts";
import type { Game } from "./game.ts";

/**
 * The longest and the shortest pause between moves, and the target time for a whole playback. A
 * long sequence plays faster so as to take about `LINE_MS`.
 */
const [SLOWEST_MS, FASTEST_MS, LINE_MS] = [400, 30, 20_000];

export class Player {
  readonly #game: Game;
  readonly #position = find("input", "position");
  /** The timer for the next move. It is `undefined` while playback is paused. */
  #timer?: number;

  constructor(game: Game, errors: Errors) {
    this.#game = game;
    let made = 0;
    game.onChange(() => {
      // Every change pauses playback, so that the user can take over. A change made by playback
      // itself restarts it straight afterwards, in `#schedule`.
      this.#schedule(false);
      const tile = Math.abs(game.made - made) === 1 && game.tiles[Math.min(game.made, made)];
      say(find("span", "slid"), tile ? `Slid ${tile}.` : "");
      made = game.made;
      this.#draw();
    });
    for (const [id, step] of Object.entries({ back: -1, forward: 1 })) {
      errors.onClick(id, () => {
        game.seek(game.made + step);
      });
    }
    errors.onClick("undo", () => {
      game.undo();
    });
    errors.onClick("run", () => {
      if (this.#timer === undefined) this.play();
      else this.#schedule(false);
    });
    this.#position.addEventListener("input", () => {
      game.seek(this.#position.valueAsNumber);
    });
  }

  /** Starts playback, from the beginning if all the moves have been made. */
  play(): void {
    if (this.#game.made === this.#game.tiles.length) this.#game.seek(0);
    this.#schedule(true);
  }

  /** Schedules the next move if `isPlaying` is true, and otherwise pauses playback. */
  #schedule(isPlaying: boolean): void {
    const game = this.#game;
    clearTimeout(this.#timer);
    const pause = Math.max(FASTEST_MS, Math.min(SLOWEST_MS, LINE_MS / game.tiles.length));
    const step = () => {
      game.seek(game.made + 1);
      this.#schedule(game.made < game.tiles.length);
    };
    this.#timer = isPlaying ? window.setTimeout(step, pause) : undefined;
    find("button", "run").ariaLabel = isPlaying ? "Pause" : "Play";
    // Turn announcements off during playback, because a screen reader could not keep up.
    find("div", "status").ariaLive = isPlaying ? "off" : "polite";
  }

  #draw(): void {
    const { moves, tiles, made, verdict } = this.#game;
    find("div", "player").hidden = moves === "" && !verdict;
    enable(find("button", "undo"), this.#game.canUndo);
    enable(find("button", "back"), made > 0);
    enable(find("button", "forward"), made < tiles.length);
    enable(find("button", "run"), tiles.length > 0);
    Object.assign(this.#position, { max: tiles.length, value: made });
    say(find("span", "count"), `${made} / ${moves.length}`);
    say(find("p", "verdict"), verdict?.text ?? "");

    // Split the letters so that the next move and the wrong move each get an element of their own.
    const wrong = verdict?.wrong ?? moves.length;
    const cuts = [...new Set([0, made, made + 1, wrong, wrong + 1])].sort((a, b) => a - b);
    const parts = cuts.map((from, nth) => {
      const tag = from === wrong && from < moves.length ? "mark" : from < made ? "b" : "span";
      return make(
        tag,
        { className: from === made ? "next" : "" },
        moves.slice(from, cuts[nth + 1]),
      );
    });
    const letters = find("p", "letters");
    letters.replaceChildren(...parts);
    letters.scrollTop = (parts[cuts.indexOf(made)]?.offsetTop ?? 0) - letters.clientHeight / 3;
  }
}
