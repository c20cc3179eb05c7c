// A puzzle as a link. It is all after the #, which a browser sends to no server.

import { goalName, read } from "#engine";
import { copy, find, say } from "./dom.ts";
import type { Errors } from "./errors.ts";
import { type Game, spell } from "./game.ts";

export function link(game: Game, errors: Errors): void {
  const box = find("div", "link");
  game.onChange(() => (box.hidden = true));

  errors.onClick("share", async () => {
    const { now } = game;
    const [url, field] = [new URL(location.href), find("input", "link-text")];
    url.hash = `board=${spell(now.start, ",")}&goal=${goalName(now) ?? spell(now.goal, ",")}`;
    field.value = url.href;
    box.hidden = false;
    const label = (await copy(field)) ? "Copied the link to this board" : "The link to this board";
    say(find("label", "link-label"), label);
  });

  const open = () => {
    const fields = new URLSearchParams(location.hash.slice(1));
    const board = fields.get("board");
    errors.run(() => {
      if (board !== null) game.load(read(board, fields.get("goal") ?? "last"));
    });
  };
  addEventListener("hashchange", open);
  open();
}
