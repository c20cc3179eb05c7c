// Draws the board, and handles clicks, taps, swipes, drags and keys on it.

import { push } from "#engine";
import { find, make, say } from "./dom.ts";
import type { Game } from "./game.ts";
import { listenToGestures } from "./gestures.ts";

/**
 * For each arrow key: the blank's move that slides a tile that way, and the row and column offsets
 * for the cursor.
 */
const ARROWS: Partial<Record<string, [string, number, number]>> = {
  ArrowUp: ["d", -1, 0],
  ArrowDown: ["u", 1, 0],
  ArrowLeft: ["r", 0, -1],
  ArrowRight: ["l", 0, 1],
};
/** The duration of a tile's slide animation. */
const SLIDE_MS = 130;

export class Board {
  readonly #game: Game;
  readonly #grid = find("div", "board");
  /** The element of each cell, row by row. These stay in place when tiles move. */
  #cells: HTMLElement[] = [];
  /** The tile in each cell, as last drawn. */
  #tiles: number[] = [];
  #columns = 0;
  /** In arrange mode, the index of the cell that has the keyboard focus. */
  #cursor = 0;
  /** In arrange mode, the first cell picked for a swap, until the second is picked. */
  #picked?: number;

  constructor(game: Game) {
    this.#game = game;
    game.onChange(() => {
      this.#picked = undefined;
      this.#draw();
    });
    game.onChangeOf(
      () => game.isArranging,
      () => {
        find("button", "arrange").ariaPressed = String(game.isArranging);
        if (!game.isArranging) return;
        this.reveal();
        this.#cells[this.#cursor]?.focus({ preventScroll: true });
      },
    );
    this.#grid.addEventListener("click", ({ target }) => {
      this.#press(this.#cellAt(target));
    });
    listenToGestures((cell, start, { clientX: x, clientY: y }) => {
      const from = this.#cellAt(cell);
      if (game.isArranging) this.#drop(from, this.#cellAt(document.elementFromPoint(x, y)));
      else this.#swipe(from, x - start.clientX, y - start.clientY);
    });
    addEventListener("keydown", (event) => {
      if (this.#takesKey(event)) event.preventDefault();
    });
  }

  /** Highlights a tile and shows `text` under the board, until the next move. */
  hint(tile: number, text: string): void {
    this.#cells[this.#tiles.indexOf(tile)]?.firstElementChild?.classList.add("lit");
    say(find("p", "note"), text);
  }

  /** Scrolls the board into view, with the status above it. */
  reveal(): void {
    const section = find("section", "game");
    section.scrollIntoView({ block: section.offsetHeight > innerHeight ? "start" : "nearest" });
  }

  /** Returns the index of the cell that holds `node`, or -1 if none does. */
  #cellAt(node: EventTarget | null): number {
    return this.#cells.findIndex((cell) => node instanceof Node && cell.contains(node));
  }

  /**
   * Acts on a key press, and returns whether the key was handled. A field keeps its keys. So does
   * the page while the board is scrolled out of sight.
   */
  #takesKey({ key, target, altKey, ctrlKey, metaKey, shiftKey }: KeyboardEvent): boolean {
    const isOnBoard = target instanceof Node && this.#grid.contains(target);
    // The slider and the list of moves use only the arrows.
    const fields = key in ARROWS ? "input, #letters" : "input:not([type=range])";
    const isInField = target instanceof Element && target.closest(`${fields}, select, textarea`);
    const { top, bottom } = this.#grid.getBoundingClientRect();
    if (isInField || altKey || (!isOnBoard && (bottom < 0 || top > innerHeight))) return false;
    const letter = key.toLowerCase();
    const [arrow, game] = [ctrlKey || metaKey ? undefined : ARROWS[key], this.#game];
    if (arrow && this.#game.isArranging) {
      const [row, column] = [
        Math.floor(this.#cursor / this.#columns),
        this.#cursor % this.#columns,
      ];
      const tile = game.now.start[row + arrow[1]]?.[column + arrow[2]];
      if (tile !== undefined) this.#cursor = this.#tiles.indexOf(tile);
      this.#draw();
    } else if (arrow) {
      game.slide(arrow[0]);
    } else if ((key === "Enter" || key === " ") && isOnBoard) {
      if (this.#game.isArranging) this.#press(this.#cursor);
    } else if (key === "Escape") {
      game.arrange(false);
    } else if (letter === "y" || (letter === "z" && shiftKey && (ctrlKey || metaKey))) {
      game.redo();
    } else if (letter === "z" || key === "Backspace") {
      game.undo();
    } else {
      return false;
    }
    return true;
  }

  /**
   * Ends a drag in arrange mode, by pressing the cell where it began and the one where it ended.
   */
  #drop(from: number, to: number): void {
    this.#picked = undefined;
    for (const cell of new Set([from, to])) this.#press(cell);
  }

  /**
   * Slides the tile in `cell` if the swipe `(x, y)` points towards the blank. The blank moves in
   * the opposite direction, so a swipe to the right is the move `l`.
   */
  #swipe(cell: number, x: number, y: number): void {
    const move = Math.abs(x) > Math.abs(y) ? (x > 0 ? "l" : "r") : y > 0 ? "u" : "d";
    const moves = push(this.#game.now, this.#tiles[cell] ?? 0);
    if (moves.startsWith(move)) this.#game.slide(moves);
  }

  /** Handles a press on a cell: slides its tile, or in arrange mode picks it for a swap. */
  #press(cell: number): void {
    const [tile, partner] = [this.#tiles[cell], this.#tiles[this.#picked ?? -1]];
    if (tile === undefined) return;
    this.#cursor = cell;
    if (!this.#game.isArranging) {
      this.#game.slide(push(this.#game.now, tile));
    } else if (partner === undefined || partner === tile) {
      this.#picked = partner === tile ? undefined : cell;
      this.#draw();
    } else {
      this.#game.swap(tile, partner);
    }
  }

  #draw(): void {
    const { now, verdict, made, tiles: slid } = this.#game;
    const hadFocus = this.#grid.contains(document.activeElement);
    const [tiles, homes] = [now.start.flat(), now.goal.flat()];
    this.#layOut(now.start);
    // If the next move is the wrong one, mark its tile. An illegal move has none, so mark the
    // blank.
    const wrong = verdict?.wrong === made ? (slid[made] ?? 0) : undefined;
    const focus = this.#game.isArranging ? this.#cursor : tiles.indexOf(0);
    this.#cells.forEach((cell, nth) => {
      const tile = tiles[nth] ?? 0;
      const face = cell.firstElementChild ?? cell.appendChild(make("span"));
      face.textContent = tile ? String(tile) : "";
      face.className = tile === wrong ? "tile wrong" : tile === homes[nth] ? "tile home" : "tile";
      cell.ariaLabel = tile ? null : "blank";
      cell.ariaSelected = this.#game.isArranging ? String(nth === this.#picked) : null;
      cell.tabIndex = nth === focus ? 0 : -1;
      cell.style.touchAction = this.#touchAction(nth, tiles.indexOf(0));
      this.#animate(face, this.#tiles.indexOf(tile), nth);
    });
    this.#tiles = tiles;
    // If the board is wider than the window, scroll to keep the blank or the cursor in view.
    const frame = find("div", "frame");
    frame.scrollLeft = (this.#cells[focus]?.offsetLeft ?? 0) - frame.clientWidth / 2;
    if (hadFocus) this.#cells[focus]?.focus({ preventScroll: true });
    const help = this.#game.isArranging
      ? "Pick two cells to swap them."
      : "Tap a tile, or slide one with an arrow key.";
    say(find("p", "note"), help);
  }

  /**
   * Returns a cell's CSS `touch-action`. A finger scrolls the page, except along the axis on which
   * the cell's tile can slide.
   */
  #touchAction(cell: number, blank: number): string {
    const columns = this.#columns;
    if (this.#game.isArranging) return "pinch-zoom";
    if (cell % columns === blank % columns) return "pan-x pinch-zoom";
    const isInRow = Math.floor(cell / columns) === Math.floor(blank / columns);
    return isInRow ? "pan-y pinch-zoom" : "manipulation";
  }

  /** Rebuilds the cell elements if the board's size has changed. */
  #layOut(rows: number[][]): void {
    const columns = rows[0]?.length ?? 0;
    if (columns === this.#columns && rows.length * columns === this.#cells.length) return;
    const cells = rows.map((row) => row.map(() => make("div", { role: "gridcell" })));
    this.#grid.replaceChildren(...cells.map((row) => make("div", { role: "row" }, ...row)));
    this.#grid.style.setProperty("--rows", String(rows.length));
    this.#grid.style.setProperty("--columns", String(columns));
    [this.#cells, this.#tiles, this.#columns, this.#cursor] = [cells.flat(), [], columns, 0];
  }

  /** Animates a tile from cell `from` to cell `to`, where it has already been drawn. */
  #animate(face: Element, from: number, to: number): void {
    if (from === to || from < 0 || matchMedia("(prefers-reduced-motion)").matches) return;
    const columns = this.#columns;
    const [x, y] = [
      (from % columns) - (to % columns),
      Math.floor(from / columns) - Math.floor(to / columns),
    ];
    const translate = [`calc(${x} * var(--cell)) calc(${y} * var(--cell))`, "0 0"];
    face.animate({ translate }, { duration: SLIDE_MS, easing: "ease-out" });
  }
}
