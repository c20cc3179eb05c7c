"""Tests what the package installs, and runs the examples in its documentation."""

import doctest
import importlib.metadata
import inspect
import subprocess
import sys

import pytest
from common import COMMAND, ROOT, command

import eight
import eight.gym


def test_the_distribution_needs_only_numpy() -> None:
    distribution = importlib.metadata.distribution("eight-solver")
    assert distribution.version == eight.__version__
    needs = [need for need in distribution.requires or [] if "extra ==" not in need]
    assert [need.partition(">")[0] for need in needs] == ["numpy"]
    script = "import eight, sys; assert 'gymnasium' not in sys.modules"
    subprocess.run([sys.executable, "-c", script], check=True)
    assert "Tag: cp310-abi3-" in (distribution.read_text("WHEEL") or "")


def test_the_command_is_the_executable_itself() -> None:
    assert command("--version") == [f"eight {eight.__version__}"]
    assert not COMMAND.read_bytes().startswith(b"#!")
    # `eight stress` starts copies of its own executable, so check that this works once installed.
    stress = [COMMAND, "stress", "-n5", "--", COMMAND]
    assert subprocess.run(stress, capture_output=True).returncode == 0


def test_docstrings_show_what_happens() -> None:
    modules = [module for name, module in sys.modules.items() if name.split(".")[0] == "eight"]
    results = [doctest.testmod(module) for module in modules]
    assert sum(result.attempted for result in results) >= 10
    assert not any(result.failed for result in results)


def test_every_call_and_class_has_a_docstring() -> None:
    public = [getattr(eight, name) for name in eight.__all__]
    assert all(it.__doc__ for it in public if inspect.isfunction(it) or inspect.isclass(it))


@pytest.mark.parametrize("name", ["README.md", "docs/python.md"])
def test_the_manual_shows_what_happens(name: str) -> None:
    page = (ROOT / name).read_text().replace("\n```", "\n\n```")
    examples = doctest.DocTestParser().get_doctest(page, {}, name, None, 0)
    result = doctest.DocTestRunner().run(examples)
    assert result.attempted > 0
    assert result.failed == 0
