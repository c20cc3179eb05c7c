"""The sliding puzzle as a Gymnasium environment. It needs the extra `eight-solver[gym]`.

Importing this module registers the environment:

>>> import gymnasium
>>> env = gymnasium.make("eight/SlidingPuzzle-v0", distance=5)
>>> board, info = env.reset(seed=1)
>>> info["distance"]
5
>>> gymnasium.make_vec("eight/SlidingPuzzle-v0", num_envs=64, size=4).reset()[0].shape
(64, 16)

- An observation is a board, in the shape that `eight.random_boards` gives it.
- An action is 0, 1, 2 or 3, for the blank's move up, down, left or right. An illegal one leaves the
  board as it was.
- Every step has the reward -1. An episode ends at the goal, and is truncated after
  `max_episode_steps`, which is 200 by default.
- `info["action_mask"]` is 1 for each legal action. `info["distance"]` is the length of a shortest
  solution, if a table has it: up to 10 cells, or up to 12 after `eight.build_table`.
"""

from __future__ import annotations

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

try:
    import gymnasium
except ImportError as error:
    raise ImportError("eight.gym needs Gymnasium: pip install 'eight-solver[gym]'") from error
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from ._arguments import BoardLike, SizeLike, Span
from ._draw import random_boards, scramble
from ._engine import Goal, read_start
from ._labels import distances
from ._play import MAX_EPISODE_MOVES, legal_moves, step
from ._tables import engine

__all__ = ["SlidingPuzzleEnv", "SlidingPuzzleVectorEnv"]

_Boards: TypeAlias = NDArray[np.uint8]
_Info: TypeAlias = dict[str, Any]

# Each call of `random_boards` has a fixed cost, so starts are drawn ahead: at first only as many as
# are needed, and then twice as many each time, up to this.
_MAX_DRAWN_AHEAD = 4096


class _Puzzle:
    """What both forms of the environment share: the goal, the source of starts, and the info."""

    def __init__(self, size: SizeLike | None, goal: BoardLike, distance: Span | None) -> None:
        target = Goal(goal, size)
        self.size, self.distance = target.size, distance
        # A scramble of no moves is the goal itself, as an array.
        self.goal = scramble(1, 0, self.size, goal)[0]
        self.space = spaces.Box(0, self.goal.size - 1, self.goal.shape, np.uint8)
        self._has_table = engine(None).has_full_table(target)
        self.forget_starts()
        # Drawing no boards checks that some are at this distance.
        random_boards(0, self.size, distance=distance, goal=self.goal)

    def forget_starts(self) -> None:
        """Drop the starts that were drawn ahead, so that the next depend only on the seed."""
        self._starts: _Boards = self.goal[np.newaxis][:0]
        self._ahead = 1

    def starts(self, count: int, random: np.random.Generator) -> _Boards:
        """Return new starts. With no `distance`, they are any solvable boards but the goal."""
        while len(self._starts) < count:
            seed, wanted = int(random.integers(1 << 63)), max(count, self._ahead)
            more = random_boards(
                wanted, self.size, seed=seed, distance=self.distance, goal=self.goal
            )
            more = more[~self.are_solved(more)] if self.distance is None else more
            self._starts = np.concatenate([self._starts, more])
            self._ahead = min(2 * wanted, _MAX_DRAWN_AHEAD)
        taken, self._starts = self._starts[:count], self._starts[count:]
        return taken.copy()

    def read(self, board: BoardLike) -> _Boards:
        """Return a board of the user's, as an array of one board."""
        cells, _ = read_start((board, self.goal, self.size))
        return np.array(cells, np.uint8).reshape(1, *self.goal.shape)

    def are_solved(self, boards: _Boards) -> NDArray[np.bool_]:
        return np.asarray((boards == self.goal).reshape(len(boards), -1).all(axis=1))

    def info(self, boards: _Boards) -> dict[str, NDArray[Any]]:
        info: dict[str, NDArray[Any]] = {"action_mask": legal_moves(boards).astype(np.int8)}
        if self._has_table:
            info["distance"] = distances(boards, self.goal)
        return info

    def text(self, board: _Boards) -> str:
        width = len(str(board.size - 1))
        rows = board.reshape(self.size).tolist()
        return "".join(" ".join(f"{it or '.':>{width}}" for it in row) + "\n" for row in rows)


def _checked(options: _Info | None, *known: str) -> _Info:
    """Return the options of a `reset`. One that is not `known` is refused, and not just ignored."""
    for name in options or {}:
        if name not in known:
            raise ValueError(f"reset has no option {name!r}; it takes {' and '.join(known)}")
    return options or {}


class SlidingPuzzleEnv(gymnasium.Env[_Boards, Any]):
    """One sliding puzzle. `reset(options={"board": board})` starts from a board of your own.

    Args:
        size, goal: As for `eight.random_boards`.
        distance: How far each start is from the goal: a number, a `range` or an inclusive pair. By
            default, a start is any solvable board but the goal.
        render_mode: "ansi", for the board as text, or None.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        size: SizeLike | None = None,
        goal: BoardLike = "last",
        distance: Span | None = None,
        render_mode: str | None = None,
    ) -> None:
        self._puzzle = _Puzzle(size, goal, distance)
        # The one board is kept as an array of boards, which is what the engine's calls take.
        self._boards = self._puzzle.goal[np.newaxis]
        self.observation_space, self.action_space = self._puzzle.space, spaces.Discrete(4)
        self.render_mode = render_mode

    def reset(
        self, *, seed: int | None = None, options: _Info | None = None
    ) -> tuple[_Boards, _Info]:
        options = _checked(options, "board")
        super().reset(seed=seed)
        if seed is not None:
            self._puzzle.forget_starts()
        if "board" in options:
            self._boards = self._puzzle.read(options["board"])
        else:
            self._boards = self._puzzle.starts(1, self.np_random)
        return self._boards[0].copy(), self._info()

    def step(self, action: int | np.integer[Any]) -> tuple[_Boards, float, bool, bool, _Info]:
        self._boards = step(self._boards, action)
        is_solved = bool(self._puzzle.are_solved(self._boards)[0])
        return self._boards[0].copy(), -1.0, is_solved, False, self._info()

    def render(self) -> Any:  # noqa: ANN401
        return self._puzzle.text(self._boards[0]) if self.render_mode == "ansi" else None

    def _info(self) -> _Info:
        info = self._puzzle.info(self._boards)
        return {key: it[0] if it.ndim > 1 else int(it[0]) for key, it in info.items()}


class SlidingPuzzleVectorEnv(VectorEnv[_Boards, NDArray[Any], NDArray[Any]]):
    """Many sliding puzzles, which the engine steps in one call. `gymnasium.make_vec` returns this.

    An episode that has ended starts again at the next step, which ignores its action and gives the
    reward 0. That is Gymnasium's default. The other arguments are those of `SlidingPuzzleEnv`.
    `reset(options={"board": board})` starts every puzzle from that board. With the option
    `reset_mask`, which has a bool for each puzzle, only the puzzles that are True start again.
    """

    metadata = {**SlidingPuzzleEnv.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        size: SizeLike | None = None,
        goal: BoardLike = "last",
        distance: Span | None = None,
        max_episode_steps: int | None = MAX_EPISODE_MOVES,
        render_mode: str | None = None,
    ) -> None:
        self._puzzle = _Puzzle(size, goal, distance)
        # As in `gymnasium.make`, -1 means no limit.
        is_unlimited = max_episode_steps is None or max_episode_steps == -1
        self._max_steps = np.float64(np.inf if is_unlimited else max_episode_steps)
        self.num_envs, self.render_mode = num_envs, render_mode
        self.single_observation_space = self._puzzle.space
        self.single_action_space = spaces.Discrete(4)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._boards = np.repeat(self._puzzle.goal[np.newaxis], num_envs, axis=0)
        self._steps = np.zeros(num_envs, np.int64)
        self._has_ended = np.ones(num_envs, np.bool_)

    def reset(
        self, *, seed: int | None = None, options: _Info | None = None
    ) -> tuple[_Boards, _Info]:
        options = _checked(options, "board", "reset_mask")
        where = np.asarray(options.get("reset_mask", np.ones(self.num_envs, np.bool_)))
        if where.dtype != np.bool_ or where.shape != (self.num_envs,):
            raise ValueError(f"reset_mask must be {self.num_envs} bools")
        super().reset(seed=seed)
        if seed is not None:
            self._puzzle.forget_starts()
        self._restart(where)
        if "board" in options:
            self._boards[where] = self._puzzle.read(options["board"])
        self._has_ended[where] = False
        return self._boards.copy(), self._info()

    def step(
        self, actions: NDArray[Any]
    ) -> tuple[_Boards, NDArray[Any], NDArray[Any], NDArray[Any], _Info]:
        is_new = self._has_ended
        self._boards = step(self._boards, actions)
        self._steps += 1
        self._restart(is_new)
        terminated = self._puzzle.are_solved(self._boards) & ~is_new
        truncated = (self._steps >= self._max_steps) & ~is_new
        self._has_ended = terminated | truncated
        rewards = np.where(is_new, 0.0, -1.0)
        return self._boards.copy(), rewards, terminated, truncated, self._info()

    def render(self) -> Any:  # noqa: ANN401
        return tuple(map(self._puzzle.text, self._boards)) if self.render_mode == "ansi" else None

    def _restart(self, where: NDArray[np.bool_]) -> None:
        self._boards[where] = self._puzzle.starts(int(where.sum()), self.np_random)
        self._steps[where] = 0

    def _info(self) -> _Info:
        # Gymnasium pairs each key with a mask, which says which environments have that key.
        info = self._puzzle.info(self._boards)
        return info | {f"_{key}": np.ones(self.num_envs, np.bool_) for key in info}


gymnasium.register(
    "eight/SlidingPuzzle-v0",
    entry_point="eight.gym:SlidingPuzzleEnv",
    vector_entry_point="eight.gym:SlidingPuzzleVectorEnv",
    max_episode_steps=MAX_EPISODE_MOVES,
)
