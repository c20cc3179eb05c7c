"""What is installed, and what its documentation shows."""

import doctest
import importlib.metadata
import inspect
import subprocess
import sys

import pytest
from common import COMMAND, ROOT, command

import eight


def test_the_distribution_needs_only_numpy() -> None:
    distribution = importlib.metadata.distribution("eight-solver")
    assert distribution.version == eight.__version__
    assert [need.partition(">")[0] for need in distribution.requires or []] == ["numpy"]
    assert "Tag: cp310-abi3-" in (distribution.read_text("WHEEL") or "")


def test_the_command_is_the_executable_itself() -> None:
    assert command("--version") == [f"eight {eight.__version__}"]
    assert not COMMAND.read_bytes().startswith(b"#!")
    # This one starts copies of itself.
    stress = [COMMAND, "stress", "-n5", "--", COMMAND]
    assert subprocess.run(stress, capture_output=True).returncode == 0


@pytest.mark.parametrize("name", [name for name in sys.modules if name.split(".")[0] == "eight"])
def test_docstrings_show_what_happens(name: str) -> None:
    assert doctest.testmod(sys.modules[name]).failed == 0


def test_every_call_and_class_has_a_docstring() -> None:
    public = [getattr(eight, name) for name in eight.__all__]
    assert all(it.__doc__ for it in public if inspect.isfunction(it) or inspect.isclass(it))


def test_the_manual_shows_what_happens() -> None:
    page = (ROOT / "docs/python.md").read_text().replace("\n```", "\n\n```")
    examples = doctest.DocTestParser().get_doctest(page, {}, "python.md", None, 0)
    result = doctest.DocTestRunner().run(examples)
    assert result.attempted > 0
    assert result.failed == 0
