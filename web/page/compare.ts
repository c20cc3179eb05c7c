// The Compare tool. It runs each algorithm on the board, and charts how many boards each expands.

import { algorithms, type Answer, heuristics, unsolvable } from "#engine";
import { find, make, say, sentence } from "./dom.ts";
import { isInputUnchanged } from "./errors.ts";
import { type Game, spell, spellPuzzle } from "./game.ts";
import { Result } from "./result.ts";

/** The maximum number of cells for which the chart's caption lists the board's tiles. */
const MAX_CELLS_IN_CAPTION = 25;

export function compare(game: Game): void {
  const [heuristic, note] = [find("select", "heuristic"), find("p", "compare-note")];
  const [chart, introduction] = [find("table", "chart"), note.textContent];
  heuristic.append(...heuristics().map((name) => new Option(name)));
  heuristic.value = "manhattan";

  const result = new Result("compare", () => {
    chart.hidden = true;
    say(note, introduction);
  }).dependsOn(heuristic);
  game.onChangeOf(
    () => spellPuzzle(game.unsolved),
    () => {
      result.clear();
    },
  );

  result.onSubmit("compare-form", async () => {
    const [puzzle, guide, trials] = [game.unsolved, heuristic.value, new Map<string, Answer>()];
    if (unsolvable(puzzle)) throw new Error("this board has no solution to search for");
    const board =
      puzzle.start.flat().length <= MAX_CELLS_IN_CAPTION ? spell(puzzle.start) : "this board";
    say(find("caption", "chart-caption"), `Boards expanded to solve ${board}, with ${guide}`);
    try {
      for (const algorithm of algorithms()) {
        say(note, `Running ${algorithm}…`);
        trials.set(algorithm, await result.background.call("trial", puzzle, algorithm, guide));
        draw(trials);
        chart.hidden = false;
      }
      say(
        note,
        chart.textContent.includes("★") ? "Done. A star marks a shortest solution." : "Done.",
      );
      find("div", "compared").scrollIntoView({ block: "nearest" });
    } catch (error) {
      if (isInputUnchanged(error)) {
        say(note, `It stopped early, after ${trials.size} of ${algorithms().length} algorithms.`);
      }
      throw error;
    }
  });
}

/** Draws a row for each algorithm, with a bar on a log scale. A star marks a shortest solution. */
function draw(trials: Map<string, Answer>): void {
  const answers = [...trials.values()];
  const most = Math.max(1, ...answers.map(({ expanded }) => expanded));
  const proven = Math.max(...answers.map(({ atLeast }) => atLeast));
  const row = ([name, { moves, expanded, gaveUp }]: [string, Answer]) => {
    const bar = make("span", { className: moves === null ? "bar unfinished" : "bar" });
    bar.style.setProperty("--share", String(Math.log1p(expanded) / Math.log1p(most)));
    const why = gaveUp === null ? [] : [make("p", { className: "fine" }, sentence(gaveUp))];
    const star = moves?.length === proven ? "★ " : "";
    return make(
      "tr",
      {},
      make("th", { scope: "row" }, name),
      make("td", {}, bar, expanded.toLocaleString("en"), ...why),
      make("td", {}, moves === null ? "gave up" : star + moves.length.toLocaleString("en")),
    );
  };
  find("tbody", "bars").replaceChildren(...[...trials].map(row));
}
