// Shows the goal. If the board cannot reach it, also shows why.

import { goalName, type Puzzle, read, unsolvable } from "#engine";
import { find, make, say } from "./dom.ts";
import { type Game, spell } from "./game.ts";

/** The maximum number of rows or columns in a named goal that is drawn. A larger one is only named. */
const MAX_SIDE_DRAWN = 4;

export function showGoal(game: Game): void {
  game.onChange(() => {
    draw(game.now);
    explain(game);
  });
}

function draw(puzzle: Puzzle): void {
  const [picture, { goal }] = [find("div", "goal-picture"), puzzle];
  const [name, columns] = [goalName(puzzle), goal[0]?.length ?? 0];
  const isDrawn = name === undefined || Math.max(goal.length, columns) <= MAX_SIDE_DRAWN;
  const cells = isDrawn
    ? goal.flat().map((tile) => make("span", {}, tile ? String(tile) : ""))
    : [name];
  picture.replaceChildren(...cells);
  picture.style.setProperty("--columns", String(isDrawn ? columns : 1));
  picture.ariaLabel = isDrawn ? spell(goal) : name;
  // A goal that is wider than the window scrolls, so the keyboard must be able to reach it.
  picture.tabIndex = picture.scrollWidth > picture.clientWidth ? 0 : -1;
}

/** Shows why the board is unsolvable, if it is, with buttons that change the goal or swap tiles. */
function explain(game: Game): void {
  const { now } = game;
  const why = unsolvable(now);
  find("div", "why").hidden = !why;
  if (!why) return;
  const reach = why.goals.length ? `the goal ${why.goals.join(" or ")}` : "no goal that has a name";
  say(find("p", "why-text"), `${why.proof} It can reach ${reach}.`);

  const remedy = (label: string, edit: () => void) => {
    const button = make("button", {}, label);
    button.addEventListener("click", () => {
      edit();
      find("button", "solve").focus();
    });
    return button;
  };
  find("div", "remedies").replaceChildren(
    ...why.goals.map((goal) =>
      remedy(`Use the goal ${goal}`, () => {
        game.load(read(spell(now.start), goal));
      }),
    ),
    remedy(`Swap ${why.swap.join(" and ")}`, () => {
      game.swap(...why.swap);
    }),
  );
}
