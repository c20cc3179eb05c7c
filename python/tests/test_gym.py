"""Tests the Gymnasium environment, and the example that trains a model."""

import subprocess
import sys
from typing import Any

import gymnasium
import numpy as np
import pytest
from common import ROOT
from gymnasium.utils.env_checker import check_env

import eight
import eight.gym

NAME = "eight/SlidingPuzzle-v0"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "settings",
    [{}, {"size": 2}, {"size": (2, 3), "distance": (1, 4)}, {"size": 4, "goal": "snail"}],
)
def test_gymnasium_accepts_the_environment(settings: dict[str, Any]) -> None:
    check_env(gymnasium.make(NAME, **settings).unwrapped)


def test_best_moves_end_an_episode_at_its_distance() -> None:
    env = gymnasium.make(NAME, goal="snail", distance=12)
    board, info = env.reset(seed=1)
    for left in reversed(range(12)):
        action = eight.best_moves([board], "snail")[0].argmax()
        assert info["action_mask"][action] == 1
        board, reward, terminated, truncated, info = env.step(action)
        assert (reward, terminated, truncated, info["distance"]) == (-1, left == 0, False, left)


def test_an_illegal_action_wastes_a_step() -> None:
    env = gymnasium.make(NAME, size=2, max_episode_steps=2, render_mode="ansi")
    env.reset(options={"board": "1 2/0 3"})
    assert [env.step(1)[3] for _ in range(2)] == [False, True]
    assert env.render() == "1 2\n. 3\n"
    with pytest.raises(ValueError, match="appears twice"):
        env.reset(options={"board": [1, 1, 0, 3]})


def test_a_start_is_never_the_goal_and_only_a_table_gives_a_distance() -> None:
    assert gymnasium.make_vec(NAME, 500, size=2).reset(seed=1)[1]["distance"].min() == 1
    assert "distance" not in gymnasium.make(NAME, size=4).reset()[1]
    with pytest.raises(ValueError, match="that far"):
        gymnasium.make(NAME, distance=32)


def test_the_vector_form_steps_as_gymnasium_steps_single_environments() -> None:
    # Only one 2x2 board is at distance 6, so both forms start every episode alike.
    settings: dict[str, Any] = {"size": 2, "distance": 6, "max_episode_steps": 25}
    ours = gymnasium.make_vec(NAME, 8, **settings)
    theirs = gymnasium.make_vec(NAME, 8, vectorization_mode="sync", **settings)
    assert isinstance(ours, eight.gym.SlidingPuzzleVectorEnv)
    assert (ours.reset(seed=1)[0] == theirs.reset(seed=1)[0]).all()
    ends = np.zeros(2)
    for actions in np.random.default_rng(1).integers(4, size=(400, 8)):
        (*got, info), (*wanted, their_info) = ours.step(actions), theirs.step(actions)
        np.testing.assert_equal((got, info), (wanted, their_info))
        assert got[0] in ours.observation_space
        ends += [np.sum(got[2]), np.sum(got[3])]
    assert ends.all()


def test_the_vector_form_may_have_no_limit_on_steps() -> None:
    envs = gymnasium.make_vec(NAME, 2, size=4, max_episode_steps=-1)
    envs.reset(seed=1)
    assert not any(envs.step(np.zeros(2, int))[3].any() for _ in range(300))


def test_a_seed_fixes_every_later_start() -> None:
    envs = gymnasium.make_vec(NAME, 3)
    runs = [[envs.reset(seed=7)[0], *(envs.reset()[0] for _ in range(9))] for _ in range(2)]
    np.testing.assert_equal(*runs)
    assert len(np.unique(np.concatenate(runs[0]), axis=0)) == 30
    assert envs.reset(options={"board": "123405786"})[1]["distance"].tolist() == [2, 2, 2]


def test_a_mask_resets_some_puzzles_and_an_unknown_option_is_refused() -> None:
    envs = gymnasium.make_vec(NAME, 2, distance=9, max_episode_steps=2)
    envs.reset(seed=1)
    before = envs.step(np.zeros(2, int))[0]
    after, info = envs.reset(options={"reset_mask": np.array([True, False]), "board": "123405786"})
    assert (info["distance"][0], after[1].tolist()) == (2, before[1].tolist())
    assert envs.step(np.zeros(2, int))[3].tolist() == [False, True]
    with pytest.raises(ValueError, match="reset_mask must be 2 bools"):
        envs.reset(options={"reset_mask": [0, 1]})
    for env in envs, gymnasium.make(NAME):
        with pytest.raises(ValueError, match="reset has no option 'distance'"):
            env.reset(options={"distance": 3})


def test_the_example_learns_to_play() -> None:
    words = [sys.executable, ROOT / "python/examples/train.py"]
    lines = subprocess.run(words, capture_output=True, text=True, check=True).stdout.splitlines()
    assert [line.split()[0] for line in lines[1:]] == [*map(str, range(1, 32)), "unseen"]
    best_moves, solved = (float(share[:-1]) for share in lines[-1].split()[-2:])
    assert best_moves > 75
    assert solved > 30
