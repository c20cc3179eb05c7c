"""Tests `answer` and `check`, with presets and with problem files."""

import json
import subprocess
from pathlib import Path

import pytest
from common import COMMAND

import eight


def test_a_preset_answers_as_its_judge() -> None:
    assert eight.answer("1\n1234X5786\n12345678X\n", "HDU-3567") == "Case 1: 2\nrd\n"


def test_a_problem_file_answers_by_its_keys(tmp_path: Path) -> None:
    problem = tmp_path / "snail.toml"
    problem.write_text('goal = "snail"\nmove-names = "上,下,左,右"\n', encoding="utf-8")
    assert eight.answer("283104765\n", problem) == "上左下右\n"


def test_each_fault_is_named(tmp_path: Path) -> None:
    problem = tmp_path / "bad.toml"
    with pytest.raises(FileNotFoundError, match=r"bad\.toml"):
        eight.answer("", problem)
    problem.write_text("size = 3\nfromat = 'length'\n")
    with pytest.raises(ValueError, match=r"line 2: .* did you mean format\?"):
        eight.answer("", problem)
    with pytest.raises(ValueError, match="did you mean hdu1043"):
        eight.answer("", "hdu1034")
    with pytest.raises(ValueError, match="line 2: tile 8 appears twice"):
        eight.answer("123456780\n123456788\n", "hdu1043")


def test_check_gives_the_verdicts_of_the_command(tmp_path: Path) -> None:
    text, output = "123405786\n234150768\n213456780\n123456708\n", "rd\nuu\nunsolvable\n"
    (tmp_path / "in").write_text(text)
    words = [COMMAND, "check", "--each", "--judge", "hdu1043", tmp_path / "in", "-"]
    said = subprocess.run(words, input=output, capture_output=True, text=True).stdout
    verdicts = eight.check(text, output.encode(), "hdu1043")
    assert verdicts == [json.loads(line) for line in said.splitlines()]
    assert [it["verdict"] for it in verdicts] == ["ok", "wrong", "ok", "missing"]


def test_check_rejects_text_after_the_last_answer() -> None:
    verdicts = eight.check("123405786", "rd\nrd\n")
    assert [(it["case"], it["verdict"]) for it in verdicts] == [(1, "ok"), (None, "malformed")]
    with pytest.raises(ValueError, match="line 1"):
        eight.check("123456788", "rd")


def test_a_problem_is_a_judge() -> None:
    problem = eight.Problem(cost="tile", format="{cost}")
    assert eight.answer("123056784", problem) == "62\n"
    assert problem.distances(["123056784"]).tolist() == [62]
    (verdict,) = eight.check("123056784", "64", problem)
    assert (verdict["verdict"], verdict["cost"], verdict["least_cost"]) == ("wrong", 64, 62)
