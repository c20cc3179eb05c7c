// Reads and writes links to a puzzle. The puzzle is in the URL's fragment, after the `#`, which a
// browser never sends to a server.

import { goalName, paste, type Puzzle, read } from "#engine";
import { copy, find, say } from "./dom.ts";
import type { Errors } from "./errors.ts";
import { type Game, spell } from "./game.ts";

/** The least time between two changes of the page's address, while moves are made. */
const MS_BETWEEN_UPDATES = 400;

/** Returns the puzzle in a link, or `undefined` if the text is not a link with a board. */
export function linked(address: string): Puzzle | undefined {
  const fields = new URLSearchParams(/#(\S*board=\S*)/.exec(address)?.[1]);
  const board = fields.get("board");
  try {
    return board === null ? undefined : read(board, fields.get("goal") ?? "last");
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    throw new Error(`this link is broken, so ask for it again: ${cause}`, {
      cause: error,
    });
  }
}

/**
 * Parses pasted text as a puzzle. The text is a board in any form, or a link to any copy of this
 * page. A board keeps the size and the goal of `old`, unless it shows others.
 */
export function pasted(text: string, old: Puzzle): Puzzle {
  return linked(text) ?? paste(text, old);
}

function linkTo(puzzle: Puzzle): string {
  const url = new URL(location.href);
  url.hash = `board=${spell(puzzle.start, ",")}&goal=${goalName(puzzle) ?? spell(puzzle.goal, ",")}`;
  return url.href;
}

/**
 * Sets up the Share button. From now on, the page's address and the board follow each other, so a
 * reload brings back the board that was on show.
 */
export function link(game: Game, errors: Errors): void {
  const box = find("div", "link");
  errors.onClick("share", async () => {
    const [field, label] = [find("input", "link-text"), find("label", "link-label")];
    field.value = linkTo(game.unsolved);
    say(label, "The link to this board");
    box.hidden = false;
    if (await copy(field)) say(label, "Copied the link to this board");
  });

  let [timer, updatedAt, puzzle] = [0, -Infinity, game.puzzle];
  const update = () => {
    updatedAt = performance.now();
    try {
      history.replaceState(null, "", linkTo(game.now));
    } catch {
      // Safari refuses over 100 changes in 30 seconds. The next one will catch up.
    }
  };
  game.onChange(() => {
    box.hidden = true;
    clearTimeout(timer);
    const wait = game.puzzle === puzzle ? updatedAt + MS_BETWEEN_UPDATES - performance.now() : 0;
    puzzle = game.puzzle;
    if (wait > 0) timer = window.setTimeout(update, wait);
    else update();
  });
  addEventListener("hashchange", () => {
    clearTimeout(timer);
    errors.run(() => {
      const puzzle = linked(location.href);
      if (puzzle) game.load(puzzle);
    });
  });
}
