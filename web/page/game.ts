// The page's state: a puzzle, a line of moves from its start, and how many of them are made.
// Playing, undoing, watching a solution and following a program's moves all work on that one line.

import { play, type Puzzle } from "#engine";

/** What was found in a line of moves that was pasted. */
export interface Verdict {
  text: string;
  /** The index of the move that goes wrong. */
  wrong?: number;
}

export class Game {
  puzzle: Puzzle;
  moves = "";
  /** The tile that each move slides. It is shorter than the line if that has an illegal move. */
  tiles: number[] = [];
  made = 0;
  /** What is left to solve after those. */
  now: Puzzle;
  verdict?: Verdict;
  readonly #listeners: (() => void)[] = [];

  constructor(puzzle: Puzzle) {
    this.puzzle = this.now = puzzle;
  }

  get played(): string {
    return this.moves.slice(0, this.made);
  }

  /** The board to compare on or to share: the one that is shown or, once that is solved, its start. */
  get unsolved(): Puzzle {
    return isSolved(this.now) ? this.puzzle : this.now;
  }

  onChange(listener: () => void): void {
    this.#listeners.push(listener);
  }

  load(puzzle: Puzzle, moves = "", made = 0, verdict?: Verdict): void {
    Object.assign(this, { puzzle, moves, verdict, tiles: play(puzzle, moves).tiles });
    this.seek(made);
  }

  seek(made: number): void {
    this.made = Math.max(0, Math.min(made, this.tiles.length));
    this.now = play(this.puzzle, this.played).puzzle;
    for (const listener of this.#listeners) listener();
  }

  /** Makes some moves, if they are legal. The rest of the line stays if it begins with them. */
  slide(moves: string): void {
    if (moves === "" || play(this.now, moves).tiles.length < moves.length) return;
    const made = this.made + moves.length;
    if (this.moves.startsWith(moves, this.made)) this.seek(made);
    else this.load(this.puzzle, this.played + moves, made);
  }

  /** Puts these moves in place of those that are not yet made. */
  plan(moves: string): void {
    this.load(this.puzzle, this.played + moves, this.made);
  }
}

/** A board on one line, which the engine reads back. */
export function spell(board: number[][], between = " "): string {
  return board.map((row) => row.join(between)).join("/");
}

export function isSolved({ start, goal }: Puzzle): boolean {
  return spell(start) === spell(goal);
}

/** The same puzzle with two tiles exchanged; 0 is the blank. */
export function swapped({ start, goal }: Puzzle, one: number, other: number): Puzzle {
  const swap = (tile: number) => (tile === one ? other : tile === other ? one : tile);
  return { start: start.map((row) => row.map(swap)), goal };
}
