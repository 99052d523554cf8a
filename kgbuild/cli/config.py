"""Reads kgbuild.toml, whose options become the flags' defaults."""

import functools
import inspect
from pathlib import Path
from typing import Annotated, Any

import typer

from kgbuild.cli.grouping import Function, signed
from kgbuild.cli.overwriting import check_paths
from kgbuild.core.errors import UsageError

FILE = Path("kgbuild.toml")
COMMANDS = ("extract", "read", "atomize", "verify", "graph")
# At the top level these are `extract`'s alone: every stage of a pipe would write the same file.
_OUTPUTS = frozenset({"output", "format", "report", "rejects", "suggest-aliases"})
_SETTINGS_FILES = ("aliases", "schema", "prompt", "corrections")


def _apply(ctx: typer.Context, path: Path | None) -> Path | None:
    if path is None and not FILE.is_file():
        return None
    path = path or FILE
    ctx.default_map = _defaults(ctx, path, _read(path))
    return path


Config = Annotated[
    Path | None,
    typer.Option(
        "--config",
        metavar="FILE",
        help="Standing options; by default kgbuild.toml in the working folder.",
        rich_help_panel="Running",
        callback=_apply,
        is_eager=True,
    ),
]


def configurable(command: Function) -> Function:
    @functools.wraps(command)
    def call(config: Path | None, **given: Any) -> None:
        output = given.get("output")
        outputs = [*(output if isinstance(output, list) else [output])]
        outputs += [given.get("report"), given.get("rejects")]
        settings = [config or FILE, *map(given.get, _SETTINGS_FILES)]
        for path in outputs:
            check_paths([path], settings)
        # Suggestions are added to an alias file, so they may go to the one in use.
        others = [
            path
            for path in settings
            if path not in (given.get("aliases"), given.get("corrections"))
        ]
        check_paths([given.get("suggest_aliases")], others)
        command(**given)

    own = inspect.signature(command, eval_str=True).parameters.values()
    extra = inspect.Parameter("config", inspect.Parameter.KEYWORD_ONLY, default=None)
    return signed(call, [*own, extra.replace(annotation=Config)])


def _read(path: Path) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(path.read_bytes().decode("utf-8-sig"))
    except OSError as error:
        raise UsageError(f"{path}: {error.strerror}") from error
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{path}: not valid TOML in UTF-8: {error}") from error


def _defaults(ctx: Any, path: Path, settings: dict[str, Any]) -> dict[str, Any]:
    tables = {k: v for k, v in settings.items() if k in COMMANDS and isinstance(v, dict)}
    shared = _dashed({key: value for key, value in settings.items() if key not in tables})
    if not shared.keys() <= _flags_of("extract").keys():  # it has nearly all; loading takes time
        _refuse_unknown(path, shared, {key for name in COMMANDS for key in _flags_of(name)}, "")
    for name, table in tables.items():
        _refuse_unknown(path, _dashed(table), set(_flags_of(name)), f" in [{name}]")
    name = ctx.command.name
    if name != "extract":
        shared = {key: value for key, value in shared.items() if key not in _OUTPUTS}
    known = _long_flags(ctx.command)
    chosen = [*shared.items(), *_dashed(tables.get(name, {})).items()]
    return {
        known[key].name: _value(ctx, known[key], key, value, path)
        for key, value in chosen
        if key in known
    }


def _dashed(settings: dict[str, Any]) -> dict[str, Any]:
    return {key.replace("_", "-"): value for key, value in settings.items()}


@functools.cache
def _flags_of(command: str) -> dict[str, Any]:
    from kgbuild.cli import load

    return _long_flags(load(command))


def _long_flags(command: Any) -> dict[str, Any]:
    return {
        name.removeprefix("--"): parameter
        for parameter in command.params
        for name in (*parameter.opts, *parameter.secondary_opts)
        if name.startswith("--") and name != "--config"
    }


def _refuse_unknown(path: Path, settings: dict[str, Any], known: set[str], where: str) -> None:
    from difflib import get_close_matches

    for key in settings:
        if key not in known:
            near = get_close_matches(key, sorted(known), n=1)
            advice = f"did you mean '{near[0]}'?" if near else "the keys are the flags' names"
            spelled = key if key in path.read_text("utf-8") else key.replace("-", "_")
            raise UsageError(f"{path}: unknown key '{spelled}'{where}; {advice}")


def _value(ctx: Any, flag: Any, key: str, value: Any, path: Path) -> Any:
    if flag.is_flag:
        if not isinstance(value, bool):
            raise UsageError(f"{path}: '{key}' must be true or false")
        return value != (f"--{key}" in flag.secondary_opts)
    values = value if flag.multiple and isinstance(value, list) else [value]
    if any(isinstance(v, bool) or not isinstance(v, str | int | float) for v in values):
        wanted = "a string or a list of strings" if flag.multiple else "a string or a number"
        raise UsageError(f"{path}: '{key}' must be {wanted}")
    typed = [str(v) for v in values]
    if flag.metavar in ("FILE", "FOLDER"):
        typed = [_beside(path, text) for text in typed]
    default = typed if flag.multiple else typed[0]
    try:
        flag.process_value(ctx, default)
    except typer.BadParameter as error:
        raise UsageError(f"{path}: bad value for '{key}': {error.message}") from error
    return default


def _beside(config: Path, name: str) -> str:
    """A path in the file starts from the file's folder."""
    is_path = name != "-" and (name != "general" or (config.parent / name).exists())
    return str(config.parent / Path(name).expanduser()) if is_path else name
