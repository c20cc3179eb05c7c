// The "My moves" tool. It replays the moves that a user's program gave, and stops before the one
// that goes wrong.

import { type Detour, play, type Puzzle, readMoves, unsolvable } from "#engine";
import type { Board } from "./board.ts";
import { counted, find } from "./dom.ts";
import { type Game, isSolved, type Verdict } from "./game.ts";
import { Result } from "./result.ts";

/** Loads a puzzle onto the board, and reviews moves on it that a judge has rejected. */
export type Follow = (puzzle: Puzzle, moves: string, rejection: string) => void;

/** Sets up the tool, and returns a function with which the Judge tool can send it a case. */
export function review(game: Game, board: Board): Follow {
  /** The verdict that this tool has put on the game, as long as the game has it. */
  let shown: Verdict | undefined;
  /** Whether that verdict came from the Judge tool, and so depends on its fields too. */
  let isJudges = false;
  const result = new Result("review", () => {
    const own = shown;
    shown = undefined;
    if (own && own === game.verdict) game.judge(undefined);
  }).dependsOn(find("form", "review-form"));
  find("section", "judge").addEventListener("input", () => {
    if (isJudges) result.clear();
  });
  game.onChange(() => {
    if (shown && shown !== game.verdict) result.clear();
  });

  const follow = async (puzzle: Puzzle, moves: string, rejection?: string) => {
    isJudges = rejection !== undefined;
    // A judge may reject legal moves that reach the goal, as for their order or a stated length.
    // The board then stays at the start, where "Solved" cannot contradict the judge.
    const isAtGoal = isSolved(play(puzzle, moves).puzzle);
    const end = rejection && isAtGoal ? 0 : moves.length;
    // Show at once whether the moves are legal and reach the goal. Finding out whether they are
    // shortest may take a search.
    const plain = judge(puzzle, moves);
    const first = (shown = { ...plain, text: rejection ?? plain.text });
    game.load(puzzle, moves, first.wrong ?? end, first);
    board.reveal();
    if (first.wrong !== undefined || unsolvable(puzzle)) return;
    const detour = await result.background.call("firstDetour", puzzle, moves);
    if (rejection && detour.index === null) return;
    shown = withDetour(first, detour);
    // If the user has begun to step through the moves meanwhile, keep their position.
    game.judge(shown, game.made === end ? (shown.wrong ?? end) : game.made);
  };
  result.onSubmit("review-form", () => {
    const areTheTiles = find("select", "mover").value === "tile";
    return follow(game.puzzle, readMoves(find("textarea", "moves").value, areTheTiles));
  });
  return (puzzle, moves, rejection) => {
    result.run(() => follow(puzzle, moves, rejection));
  };
}

/** Returns the verdict that needs no search: whether the moves are legal and reach the goal. */
function judge(puzzle: Puzzle, moves: string): Verdict {
  const { puzzle: end, tiles } = play(puzzle, moves);
  if (tiles.length < moves.length) {
    const text = `Move ${tiles.length + 1} is illegal: there is no tile to slide.`;
    return { text, wrong: tiles.length };
  }
  const where = isSolved(end) ? "is at" : "is not at";
  return { text: `After ${counted(moves.length, "move")}, the board ${where} its goal.` };
}

/** Adds the search's result to a verdict: which move, if any, first leads away from the goal. */
function withDetour({ text }: Verdict, { isKnown, index }: Detour): Verdict {
  if (!isKnown) return { text: `${text} Finding the shortest way would take too long.` };
  if (index === null) return { text: `${text} No move is wasted.` };
  return {
    text: `${text} Move ${index + 1} is the first that leads away from the goal.`,
    wrong: index,
  };
}
