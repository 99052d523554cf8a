"""An evaluation as figures, a table or a precision-recall plot."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from kgbuild.core.errors import UsageError, require
from kgbuild.core.files import atomic, check_output
from kgbuild.evaluation.scores import Ranking, Scores, paired_bootstrap

BASELINE = "direct"
# Without these, each file would carry the time when it was drawn.
_PLOT_FORMATS: dict[str, dict[str, None]] = {
    "png": {},
    "svg": {"Date": None},
    "pdf": {"CreationDate": None},
}


def figures(modes: Mapping[str, Scores], chosen: str, metric: str) -> dict[str, Any]:
    """The chosen mode's figures; with several modes, each one's, and its lead over `direct`."""
    each = {mode: _rounded(scores.figures(), 2) for mode, scores in modes.items()}
    if len(modes) == 1:
        return each[chosen]
    leads = {
        mode: _rounded(paired_bootstrap(scores, modes[BASELINE], metric)._asdict(), 3)
        for mode, scores in modes.items()
        if mode != BASELINE
    }
    bootstrap = {"metric": metric, "baseline": BASELINE, **leads}
    return {**each[chosen], "modes": each, "bootstrap": bootstrap}


def _rounded(values: Mapping[str, float], places: int) -> dict[str, float]:
    return {name: round(value, places) for name, value in values.items()}


def table(found: Mapping[str, Any], chosen: str) -> str:
    modes = found.get("modes", {chosen: found})
    names = list(modes[chosen])
    rows = [["mode", *(name.replace("_", " ") for name in names)]]
    rows += [[mode, *(f"{values[name]:.1f}" for name in names)] for mode, values in modes.items()]
    if bootstrap := found.get("bootstrap"):
        rows[0] += [f"{bootstrap['metric']} over {BASELINE}", "95% interval", "p"]
        for row in rows[1:]:
            if lead := bootstrap.get(row[0]):
                interval = f"{lead['low']:+.1f} to {lead['high']:+.1f}"
                row += [f"{lead['difference']:+.1f}", interval, f"{lead['p']:.3f}"]
    widths = [max(len(row[n]) for row in rows if n < len(row)) for n in range(len(rows[0]))]
    return "\n".join(
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows
    )


def check_plot(path: Path) -> None:
    """Refuse a plot that cannot be drawn, before the run."""
    if path.suffix[1:].lower() not in _PLOT_FORMATS:
        raise UsageError(f"cannot draw {path}: its name must end in .png, .svg or .pdf")
    check_output(path)
    require("matplotlib", "plot")


def plot(modes: Mapping[str, Scores], title: str, path: Path) -> None:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6.4, 4.8), layout="constrained")
    axes = figure.subplots()
    for (mode, scores), style in zip(modes.items(), ("-", "--", "-.", ":"), strict=False):
        if isinstance(scores, Ranking):
            recall, precision = scores.curve()
            label = "{mode}: F1 {f1:.1f}, AUC {auc:.1f}".format(mode=mode, **scores.figures())
            axes.plot(100 * recall, 100 * precision, style, marker=".", markersize=2, label=label)
    axes.set(xlabel="Recall (%)", ylabel="Precision (%)", xlim=(0, 100), ylim=(0, 100))
    axes.set_title(title, parse_math=False)
    axes.grid(alpha=0.3)
    axes.legend()
    kind = path.suffix[1:].lower()
    with atomic(path) as file, rc_context({"svg.hashsalt": "kgbuild"}):
        figure.savefig(file, format=kind, dpi=150, metadata=_PLOT_FORMATS[kind])
