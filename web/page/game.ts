// The page's state: a puzzle, a sequence of moves from its start, and how many of those moves have
// been made. Playing, undoing, watching a solution and reviewing a program's moves all work on that
// one sequence.
//
// Replacing the puzzle or the whole sequence is an *edit*. Every edit can be undone.

import { play, type Puzzle } from "#engine";

/** The result of reviewing a sequence of moves that the user pasted. */
export interface Verdict {
  text: string;
  /** The index of the move that is illegal or leads away from the goal, if there is one. */
  wrong?: number;
}

/** What an edit replaces, and undoing it brings back. A verdict is not kept: its input may change. */
type Saved = Pick<Game, "puzzle" | "moves" | "made" | "madeAtEdit">;

export class Game {
  /** The puzzle before any move. */
  puzzle: Puzzle;
  /** The whole sequence, as letters. It includes moves that are undone or not yet made. */
  moves = "";
  /** The tile that each move slides. The list stops before the first illegal move. */
  tiles: number[] = [];
  /** The number of moves from the sequence that have been made. */
  made = 0;
  /** The puzzle as it is shown, after the first `made` moves. */
  now: Puzzle;
  verdict?: Verdict;
  /** The value of `made` just after the last edit. There, Undo takes back the edit and not a move. */
  madeAtEdit = 0;
  /** Whether a tap picks two cells to swap, and does not slide a tile. */
  isArranging = false;
  /** The state before each edit, oldest first. */
  readonly #history: Saved[] = [];
  /** The state before each undoing of an edit, oldest first. A new edit drops these. */
  #undone: Saved[] = [];
  readonly #listeners: (() => void)[] = [];

  constructor(puzzle: Puzzle) {
    this.puzzle = this.now = puzzle;
  }

  /** The moves that have been made. */
  get played(): string {
    return this.moves.slice(0, this.made);
  }

  /** The puzzle to compare algorithms on or to share: `now`, or the original if `now` is solved. */
  get unsolved(): Puzzle {
    return isSolved(this.now) ? this.puzzle : this.now;
  }

  get canUndo(): boolean {
    return this.made > this.madeAtEdit || this.#history.length > 0;
  }

  onChange(listener: () => void): void {
    this.#listeners.push(listener);
  }

  /** Calls `listener` on each change that gives `aspect` another value. */
  onChangeOf(aspect: () => unknown, listener: () => void): void {
    let last: unknown = Symbol("none yet");
    this.onChange(() => {
      const before = last;
      last = aspect();
      if (last !== before) listener();
    });
  }

  /** An edit that loads a puzzle and a sequence of moves, and makes the first `made` of them. */
  load(puzzle: Puzzle, moves = "", made = 0, verdict?: Verdict): void {
    this.isArranging = false;
    this.#edit({ puzzle, moves, made, madeAtEdit: made }, verdict);
  }

  /** An edit that exchanges two tiles of the board as it stands. Tile 0 is the blank. */
  swap(one: number, other: number): void {
    const swap = (tile: number) => (tile === one ? other : tile === other ? one : tile);
    const puzzle = { start: this.now.start.map((row) => row.map(swap)), goal: this.now.goal };
    this.#edit({ puzzle, moves: "", made: 0, madeAtEdit: 0 });
  }

  /** Takes back the last move, or if none has been made since the last edit, that edit. */
  undo(): void {
    if (this.made > this.madeAtEdit) {
      this.seek(this.made - 1);
    } else {
      this.#restore(this.#history, this.#undone);
    }
  }

  /** Makes the last undone edit again, or if there is none, the next move of the sequence. */
  redo(): void {
    if (this.#undone.length > 0) this.#restore(this.#undone, this.#history);
    else this.seek(this.made + 1);
  }

  arrange(isArranging: boolean): void {
    if (isArranging === this.isArranging) return;
    this.isArranging = isArranging;
    this.#notify();
  }

  /** Replaces the verdict on the sequence, and goes to the board after `made` moves. */
  judge(verdict: Verdict | undefined, made = this.made): void {
    this.verdict = verdict;
    this.seek(made);
  }

  get #saved(): Saved {
    const { puzzle, moves, made, madeAtEdit } = this;
    return { puzzle, moves, made, madeAtEdit };
  }

  #edit(state: Saved, verdict?: Verdict): void {
    this.#history.push(this.#saved);
    this.#undone = [];
    this.#set(state, verdict);
  }

  /** Goes to the last state in `from`, if it has one, and saves the present state in `to`. */
  #restore(from: Saved[], to: Saved[]): void {
    const state = from.pop();
    if (!state) return;
    to.push(this.#saved);
    this.#set(state);
  }

  #set(state: Partial<Saved>, verdict?: Verdict): void {
    Object.assign(this, state, { verdict });
    this.tiles = play(this.puzzle, this.moves).tiles;
    this.seek(this.made);
  }

  #notify(): void {
    for (const listener of this.#listeners) listener();
  }

  /** Goes to the board after `made` moves, within the legal ones, and notifies the listeners. */
  seek(made: number): void {
    this.made = Math.max(0, Math.min(made, this.tiles.length));
    this.madeAtEdit = Math.min(this.madeAtEdit, this.made);
    this.now = play(this.puzzle, this.played).puzzle;
    this.#notify();
  }

  /**
   * Makes these moves, or does nothing if one is illegal. If they are the next moves of the
   * sequence, the rest of the sequence is kept. Otherwise it is discarded.
   */
  slide(moves: string): void {
    if (moves === "" || play(this.now, moves).tiles.length < moves.length) return;
    const made = this.made + moves.length;
    if (this.moves.startsWith(moves, this.made)) this.seek(made);
    else this.#set({ moves: this.played + moves, made });
  }

  /** Replaces the moves that have not been made yet with `moves`, without making any. */
  plan(moves: string): void {
    this.#set({ moves: this.played + moves });
  }
}

/** Writes a board on one line, such as "1 2/3 0", in a form that the engine can parse. */
export function spell(board: number[][], between = " "): string {
  return board.map((row) => row.join(between)).join("/");
}

export function isSolved({ start, goal }: Puzzle): boolean {
  return spell(start) === spell(goal);
}

/** Writes a start and its goal on one line, so that two puzzles can be compared. */
export function spellPuzzle({ start, goal }: Puzzle): string {
  return `${spell(start)} to ${spell(goal)}`;
}
