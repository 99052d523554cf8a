"""docs/commands.md ends with the commands' help. Run this file to bring it up to date."""

import re
from dataclasses import fields
from pathlib import Path

import pytest
from typer.testing import CliRunner

from kgbuild.cli import app
from kgbuild.cli.common import GROUPS

PAGE = Path(__file__).parents[2] / "docs" / "commands.md"
MARK = "<!-- The rest is generated from --help by: python tests/cli/test_reference.py -->\n"
COMMANDS = [
    "extract", "read", "atomize", "verify", "graph", "ask", "why", "timeline", "query", "mcp",
    "eval", "eval nli", "train relations", "train propositioner", "train verifier", "doctor",
    "models list", "models pull", "cache info", "cache clear",
]  # fmt: skip


def help_of(command):
    result = CliRunner().invoke(app, [*command.split(), "--help"], terminal_width=100)
    assert result.exit_code == 0, result.output
    return result.stdout


def page():
    sections = [f"\n### kgbuild {name}\n\n```text\n{help_of(name)}```\n" for name in COMMANDS]
    return PAGE.read_text("utf-8").partition(MARK)[0] + MARK + "".join(sections)


def wording(text):
    """Flags and words, without the types and layout that differ between Typer's releases."""
    return re.sub(r"Usage:.*|<[^>]*>|\[[^]]*\]|\b[A-Z]+\b|\W", "", text)


def test_the_reference_is_the_commands_help():
    assert wording(PAGE.read_text("utf-8")) == wording(page()), f"run: python {__file__}"


def test_every_command_is_in_the_reference():
    listed = re.findall(r"^  (\w+)  ", help_of("").partition("Commands:")[2], re.MULTILINE)
    assert set(listed) == {command.split()[0] for command in COMMANDS}


@pytest.mark.parametrize("record", GROUPS)
def test_every_option_has_a_flag(record):
    assert {field.name for field in fields(record)} == set(GROUPS[record])


def test_a_misspelt_command_is_answered_with_the_near_one(cli):
    result = cli("extrct")
    assert result.status == 2 and "'extract'" in result.err


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
