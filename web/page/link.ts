// A puzzle as a link. It is all after the #, which a browser sends to no server.

import { goalName, paste, type Puzzle, read } from "#engine";
import { copy, find, say } from "./dom.ts";
import type { Errors } from "./errors.ts";
import { type Game, spell } from "./game.ts";

function linked(address: string): Puzzle | undefined {
  const fields = new URLSearchParams(/^\S*?#(\S*)$/.exec(address.trim())?.[1]);
  const board = fields.get("board");
  return board === null ? undefined : read(board, fields.get("goal") ?? "last");
}

/** From a link, which may be to another copy of the page, or from a board in any spelling. */
export function pasted(text: string, old: Puzzle): Puzzle {
  return linked(text) ?? paste(text, old);
}

export function link(game: Game, errors: Errors): void {
  const box = find("div", "link");
  game.onChange(() => (box.hidden = true));

  errors.onClick("share", async () => {
    const now = game.unsolved;
    const [url, field] = [new URL(location.href), find("input", "link-text")];
    url.hash = `board=${spell(now.start, ",")}&goal=${goalName(now) ?? spell(now.goal, ",")}`;
    history.replaceState(null, "", url);
    field.value = url.href;
    box.hidden = false;
    const label = (await copy(field)) ? "Copied the link to this board" : "The link to this board";
    say(find("label", "link-label"), label);
  });

  const open = () => {
    errors.run(() => {
      const puzzle = linked(location.href);
      if (puzzle) game.load(puzzle);
    });
  };
  addEventListener("hashchange", open);
  open();
}
