// Reads and writes links to a puzzle. The puzzle is in the URL's fragment, after the `#`, which a
// browser never sends to a server.

import { goalName, paste, type Puzzle, read } from "#engine";
import { copy, find, say } from "./dom.ts";
import type { Errors } from "./errors.ts";
import { type Game, spell } from "./game.ts";

/** How long the board must rest after a move before the page's address follows it. */
const REST_MS = 400;

/** Returns the puzzle in a link, or `undefined` if the text is not a link with a board. */
export function linked(address: string): Puzzle | undefined {
  const fields = new URLSearchParams(/^\S*?#(\S*)$/.exec(address.trim())?.[1]);
  const board = fields.get("board");
  try {
    return board === null ? undefined : read(board, fields.get("goal") ?? "last");
  } catch (error) {
    const cause = error instanceof Error ? error.message.split(";", 1).join("") : "";
    throw new Error(`this link is broken: ${cause}. Ask for it again, or paste the board`, {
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

  const update = () => {
    try {
      history.replaceState(null, "", linkTo(game.unsolved));
    } catch {
      // Safari refuses over 100 changes in 30 seconds. The next one will catch up.
    }
  };
  let [timer, puzzle] = [0, game.puzzle];
  game.onChange(() => {
    box.hidden = true;
    clearTimeout(timer);
    if (game.puzzle === puzzle) timer = window.setTimeout(update, REST_MS);
    else update();
    puzzle = game.puzzle;
  });
  addEventListener("hashchange", () => {
    clearTimeout(timer);
    errors.run(() => {
      const puzzle = linked(location.href);
      if (puzzle) game.load(puzzle);
    });
  });
}
