"""The command line: options in, a library call, output out."""

import atexit
import gc
import importlib
import os
import re
import signal
import sys
from collections import defaultdict
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from kgbuild.cli import config
from kgbuild.cli.terminal import complain, say, silence
from kgbuild.core.errors import KgbuildError, UsageError
from kgbuild.runtime.machine import own_this_process

# Each is a module here with a function `command`, or with a Typer `app` of subcommands. A module
# is imported only when its command is asked for, which keeps the start of every run short.
COMMANDS = (
    "extract", "read", "atomize", "verify", "graph", "ask", "why", "timeline", "query", "mcp",
    "eval", "train", "doctor", "models", "cache",
)  # fmt: skip
SETTINGS: dict[str, Any] = {
    "add_completion": False,
    "rich_markup_mode": None,  # Rich's tables cut long flags short on a narrow terminal
    "pretty_exceptions_enable": False,
    "context_settings": {"help_option_names": ["-h", "--help"], "max_content_width": 100},
}


class Command(TyperCommand):
    """A command whose help lists its options under headings."""

    def format_options(self, ctx: Any, formatter: Any) -> None:
        sections = defaultdict(list)
        for parameter in self.get_params(ctx):
            if row := parameter.get_help_record(ctx):
                kind = "Options"
                if parameter.param_type_name == "argument":  # without its Python type
                    kind, row = "Arguments", (re.sub(r" <(list\[)?str]?>", "", row[0]), row[1])
                sections[getattr(parameter, "rich_help_panel", None) or kind].append(row)
        for title, rows in sections.items():
            with formatter.section(title):
                formatter.write_dl(rows)


def load(name: str) -> Any:
    module = importlib.import_module(f"kgbuild.cli.{name}")
    holder = typer.Typer(**SETTINGS)
    if hasattr(module, "app"):
        holder.add_typer(module.app, name=name, no_args_is_help=True)
    else:
        command = config.configurable(module.command) if name in config.COMMANDS else module.command
        holder.command(name, cls=Command)(command)
    loaded = typer.main.get_group(holder).commands[name]
    loaded.short_help = (loaded.help or "").partition("\n\n")[0]  # Typer would cut it short
    return loaded


class Program(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        return load(cmd_name) if cmd_name in COMMANDS else None

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[:2] == ["eval", "nli"]:  # the one benchmark with options of its own
            return "eval nli", load("eval_nli"), args[2:]
        if args[0] not in COMMANDS:  # Typer suggests a near name from those that are loaded
            self.commands.update({name: load(name) for name in COMMANDS})
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        """Turn whatever a user can cause into a message and an exit status."""
        try:
            result = super().invoke(ctx)
            sys.stdout.flush()
        except BrokenPipeError:
            _settle_output()
            raise typer.Exit(0) from None
        except KeyboardInterrupt:
            say("Interrupted.")
            raise typer.Exit(130) from None
        except KgbuildError as error:
            complain(str(error))
            _settle_output()
            raise typer.Exit(2 if isinstance(error, UsageError) else 1) from None
        except MemoryError:
            complain("out of memory. JSONL is streamed; other formats hold the whole graph.")
            raise typer.Exit(1) from None
        except OSError as error:
            complain(f"{error.filename or 'input or output failed'}: {error.strerror or error}")
            _settle_output()
            raise typer.Exit(1) from None
        return result


def _settle_output() -> None:
    """Python flushes standard output as it exits; a broken one would fail again, noisily."""
    try:
        sys.stdout.flush()
    except OSError:
        silence(sys.stdout)


def _print_version(wanted: bool) -> None:
    if wanted:
        from kgbuild import __version__

        print(f"kgbuild {__version__}")
        raise typer.Exit


app = typer.Typer(name="kgbuild", cls=Program, no_args_is_help=True, **SETTINGS)


@app.callback(epilog="Start with: kgbuild extract FOLDER -o graph.html")
def program(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Turn documents into a knowledge graph whose every edge is traced to its sentence."""


def main() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # closed by the caller
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # A polite kill unwinds like Ctrl-C, so that workers are stopped and drafts removed.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    own_this_process()
    atexit.register(gc.freeze)  # nor is there any use in collecting it on the way out
    app(prog_name="kgbuild")
