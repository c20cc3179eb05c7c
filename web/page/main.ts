// The page's entry point. It starts the engine, creates the `Game` that holds the state, and
// connects each part of the page to it.

import { play, read } from "#engine";
import { Advisor } from "./advisor.ts";
import { Background } from "./background.ts";
import { Board } from "./board.ts";
import { compare } from "./compare.ts";
import { find } from "./dom.ts";
import { start } from "./engine.ts";
import { Errors } from "./errors.ts";
import { Game } from "./game.ts";
import { showGoal } from "./goal.ts";
import { judge } from "./judge.ts";
import { link, linked, pasted } from "./link.ts";
import { Player } from "./player.ts";
import { review } from "./review.ts";
import { setUp } from "./setup.ts";

const FIRST_BOARD = "2 3 4/1 5 0/7 6 8";
/** The direction in which a tile slides for each move of the blank, which is the opposite one. */
const SLIDES: Partial<Record<string, string>> = { u: "down", d: "up", l: "right", r: "left" };

const errors = new Errors("error");

errors.run(async () => {
  await start();
  const game = new Game(read(FIRST_BOARD, "last"));
  const [board, player] = [new Board(game), new Player(game, errors)];
  const advisor = new Advisor(game, new Background("game-progress"), errors);
  showGoal(game);
  errors.onClick("shuffle", setUp(game, board));
  compare(game);
  judge(review(game, board));
  openToolsInTurn(game);

  errors.onClick("hint", async () => {
    const move = (await advisor.solution())?.charAt(0) ?? "";
    const [tile] = play(game.now, move).tiles;
    if (tile) board.hint(tile, `Slide ${tile} ${SLIDES[move] ?? ""}.`);
  });
  errors.onClick("solve", async () => {
    game.arrange(false);
    game.plan((await advisor.solution()) ?? "");
    player.play();
  });
  document.addEventListener("paste", ({ target, clipboardData }) => {
    if (target instanceof Element && target.closest("input, textarea")) return;
    errors.run(() => {
      game.load(pasted(clipboardData?.getData("text") ?? "", game.now));
    });
  });

  try {
    game.puzzle = linked(location.href) ?? game.puzzle;
  } finally {
    // The page starts even if its link is broken, and then shows that error.
    game.seek(0);
    link(game, errors);
  }
});

/** Makes each tool's button toggle its panel and close the others, so at most one is open. */
function openToolsInTurn(game: Game): void {
  const buttons = [...find("div", "tools").querySelectorAll("button")];
  for (const pressed of buttons) {
    pressed.addEventListener("click", () => {
      game.arrange(false);
      for (const button of buttons) {
        const tool = find("section", button.getAttribute("aria-controls") ?? "");
        tool.hidden = button !== pressed || !tool.hidden;
        button.ariaExpanded = String(!tool.hidden);
        if (!tool.hidden) tool.scrollIntoView({ block: "nearest" });
      }
    });
  }
}
