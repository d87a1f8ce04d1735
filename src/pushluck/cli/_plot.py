"""Pictures for --plot."""

import argparse
import warnings
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from .. import Distribution
from ._output import Number, note, percent

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def plot_path(text: str) -> Path:
    """Checked while parsing, so that a mistake costs no solving time."""
    path = Path(text)
    if path.suffix.lower() not in (".png", ".svg"):
        raise argparse.ArgumentTypeError(f"{text} must end in .png or .svg")
    if not path.parent.is_dir():
        raise argparse.ArgumentTypeError(f"there is no folder {path.parent}")
    if find_spec("matplotlib") is None:
        raise argparse.ArgumentTypeError(
            'it needs matplotlib: install the plot extra, or run "pip install matplotlib"'
        )
    return path


def plot_scores(path: Path, scores: Distribution, title: str, target: int | None) -> None:
    figure = _figure(8, 4)
    ax = scores.plot(figure.subplots())
    ax.set_title(title)
    ax.axvline(float(scores.mean()), color="black", linestyle="--", linewidth=1, label="average")
    if target is not None:
        ax.axvline(target, color="tab:red", linewidth=1, label="target")
    label, top = "final score; a bust is 0", max(scores.quantile(0.998), target or 0)
    if max(scores) - top > 0.25 * (top - min(scores)) > 0:  # a long, invisible tail
        margin = 0.03 * (top - min(scores))
        ax.set_xlim(min(scores) - margin, top + margin)
        label += f"; {percent(scores.at_least(top + margin))} of games go past the right edge"
    ax.set_xlabel(label)
    ax.legend()
    _save(figure, path)


def plot_card(path: Path, outcomes: Mapping[str, Number], scratches: Distribution | None) -> None:
    figure = _figure(10, max(4, 0.25 * len(outcomes)))
    axes = figure.subplots(1, 1 if scratches is None else 2, squeeze=False)[0]
    bars = axes[0].barh(range(len(outcomes)), [float(chance) for chance in outcomes.values()])
    axes[0].bar_label(bars, [percent(chance) for chance in outcomes.values()], padding=3)
    axes[0].set_yticks(range(len(outcomes)), list(outcomes), parse_math=False)
    axes[0].xaxis.set_major_formatter(lambda chance, _: f"{chance:.0%}")
    axes[0].set(title="How the card ends", xlabel="probability", xmargin=0.2)
    axes[0].invert_yaxis()
    if scratches is not None:
        scratches.plot(axes[1]).set_title("How long it takes")
    _save(figure, path)


def _figure(width: float, height: float) -> "Figure":
    from matplotlib.figure import Figure

    return Figure((width, height), layout="constrained")


def _save(figure: "Figure", path: Path) -> None:
    from matplotlib import rc_context

    # Text stays text in an SVG, so only a PNG depends on our fonts.
    with rc_context({"svg.fonttype": "none"}), warnings.catch_warnings(record=True) as caught:
        figure.savefig(path, dpi=120)
    if path.suffix.lower() == ".png" and any("Glyph" in str(w.message) for w in caught):
        note("the font lacks some characters of the labels; an SVG keeps them")
