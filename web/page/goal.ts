// Shows the goal, and why the board cannot reach it, if it cannot.

import { goalName, type Puzzle, read, unsolvable } from "#engine";
import { find, make, say } from "./dom.ts";
import { type Game, spell, swapped } from "./game.ts";

/** A larger goal is only named. */
const LONGEST_SIDE_DRAWN = 4;

export function showGoal(game: Game): void {
  game.onChange(() => {
    draw(game.now);
    explain(game);
  });
}

function draw(puzzle: Puzzle): void {
  const [picture, { goal }] = [find("div", "goal-picture"), puzzle];
  const [name, columns] = [goalName(puzzle) ?? "your own", goal[0]?.length ?? 0];
  const isDrawn = Math.max(goal.length, columns) <= LONGEST_SIDE_DRAWN;
  const cells = isDrawn
    ? goal.flat().map((tile) => make("span", {}, tile ? String(tile) : ""))
    : [name];
  picture.replaceChildren(...cells);
  picture.style.setProperty("--columns", String(isDrawn ? columns : 1));
  picture.ariaLabel = isDrawn ? spell(goal) : name;
}

function explain(game: Game): void {
  const { now } = game;
  const why = unsolvable(now);
  find("div", "why").hidden = !why;
  if (!why) return;
  const reach = why.goals.length ? `the goal ${why.goals.join(" or ")}` : "no goal that has a name";
  say(find("p", "why-text"), `${why.proof} It can reach ${reach}.`);

  const remedy = (label: string, puzzle: Puzzle) => {
    const button = make("button", {}, label);
    button.addEventListener("click", () => {
      game.load(puzzle);
      find("button", "solve").focus();
    });
    return button;
  };
  find("div", "remedies").replaceChildren(
    ...why.goals.map((goal) => remedy(`Use the goal ${goal}`, read(spell(now.start), goal))),
    remedy(`Swap ${why.swap.join(" and ")}`, swapped(now, ...why.swap)),
  );
}
