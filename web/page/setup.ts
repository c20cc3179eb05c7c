// The "Set up" tool, in which the user chooses the board, its size and its goal.

import { goalName, goalNames, type Puzzle, read, resize } from "#engine";
import type { Board } from "./board.ts";
import { find } from "./dom.ts";
import { Errors } from "./errors.ts";
import { type Game, spell } from "./game.ts";
import { pasted } from "./link.ts";
import { Result } from "./result.ts";

/** Sets up the tool, and returns a function that shuffles the board. */
export function setUp(game: Game, board: Board): () => Promise<void> {
  const [rows, columns] = [find("input", "rows"), find("input", "columns")];
  const [goal, ownGoal] = [find("select", "goal"), find("input", "own-goal")];
  const [result, pasting] = [new Result("setup"), new Errors("paste-error")];
  const load = (puzzle: Puzzle) => {
    game.load(puzzle);
    board.reveal();
  };
  /** Loads a random solvable board with the same goal, `distance` moves away if that is given. */
  const shuffle = async (puzzle: Puzzle, distance?: number) => {
    const seed = Math.floor(Math.random() * 2 ** 32);
    load(await result.background.call("shuffle", puzzle, distance, seed));
  };

  // This also drops a shuffle that is still running, which would replace the puzzle just loaded.
  const clear = () => {
    result.clear();
    pasting.clear();
  };
  game.onChangeOf(() => game.puzzle, clear);
  find("section", "setup").addEventListener("input", clear);

  // The fields follow the goal. A goal that is typed but not yet used stays in its field.
  let filled = "";
  goal.append(...goalNames().map((name) => new Option(name)), new Option("your own", ""));
  game.onChangeOf(
    () => spell(game.puzzle.goal),
    () => {
      const { puzzle } = game;
      rows.valueAsNumber = puzzle.goal.length;
      columns.valueAsNumber = puzzle.goal[0]?.length ?? 0;
      goal.value = goalName(puzzle) ?? "";
      if (goal.value === "" || ownGoal.value === filled)
        filled = ownGoal.value = spell(puzzle.goal);
      find("form", "goal-form").hidden = goal.value !== "";
    },
  );

  pasting.onSubmit("paste-form", () => {
    load(pasted(find("textarea", "paste").value, game.now));
  });
  result.onSubmit("size-form", () => shuffle(resize(`${rows.value}x${columns.value}`, game.now)));
  result.onSubmit("distance-form", () => {
    const { value, valueAsNumber } = find("input", "wanted");
    return shuffle(game.now, value ? valueAsNumber : undefined);
  });
  result.onSubmit("goal-form", () => {
    load(read(spell(game.now.start), ownGoal.value));
  });
  goal.addEventListener("change", () => {
    find("form", "goal-form").hidden = goal.value !== "";
    if (goal.value) game.load(read(spell(game.now.start), goal.value));
  });
  result.onClick("arrange", () => {
    game.arrange(!game.isArranging);
  });
  return () => shuffle(game.now);
}
