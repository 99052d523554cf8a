"""How a flag is declared, and the headings that `--help` lists flags under."""

from typing import Any

from typer import BadParameter, Option

READING, ENGINES, OUTPUT, FILTERS = "Reading", "Engines", "Output", "Filters"
GRAPH, VERIFYING, RUNNING = "Graph", "Verifying", "Running"


def flag(panel: str, help: str, *names: str, **settings: Any) -> Any:
    return Option(*names, help=help, rich_help_panel=panel, **settings)


def valued(panel: str, metavar: str, help: str, *names: str, **settings: Any) -> Any:
    return flag(panel, help, *names, metavar=metavar, show_default=False, **settings)


def switch(panel: str, name: str, help: str, *short: str) -> Any:
    """It has a negative, to overrule kgbuild.toml."""
    return flag(panel, help, f"--{name}/--no-{name}", *short, show_default=False)


def fraction(value: float | None) -> float | None:
    if value is not None and not 0 <= value <= 1:  # also refuses nan, which a range lets by
        raise BadParameter(f"{value} is not between 0 and 1")
    return value
