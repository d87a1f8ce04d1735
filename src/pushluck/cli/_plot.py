"""Pictures for --plot."""

import argparse
import warnings
from collections.abc import Mapping
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from .. import Distribution
from .._report.numbers import Number, percent
from .._report.play import PlayReport
from .._report.race import RaceReport
from .._report.scratch import CardReport, outcome_label, payout_rows
from ._output import note, printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes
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


def plot_scores(path: Path, report: PlayReport, label: str) -> None:
    figure, scores, target = _figure(8, 4), report.scores, report.target
    ax = scores.plot(figure.subplots())
    ax.set_title(report.summary(), parse_math=False)
    ax.axvline(float(scores.mean()), color="black", linestyle="--", linewidth=1, label="average")
    low, top = float(min(scores)), float(scores.quantile(0.998))
    if target is not None:
        ax.axvline(float(target), color="tab:red", linewidth=1, label="target")
        top = max(top, float(target))
    if float(max(scores)) - top > 0.25 * (top - low) > 0:  # a long, invisible tail
        margin = 0.03 * (top - low)
        ax.set_xlim(low - margin, top + margin)
        label += f"; {percent(scores.at_least(top + margin))} of games go past the right edge"
    ax.set_xlabel(label)
    ax.legend()
    _save(figure, path)


def plot_race(path: Path, report: RaceReport) -> None:
    chances, lengths = report.figures["win_chances"], report.figures["lengths"]
    seats = [f"seat {seat}, {way}" for seat, way, _ in report.seats().rows[1:]]
    figure = _figure(11 if lengths else 8, max(3.5, 0.25 * len(seats)))
    figure.suptitle(report.summary())
    axes = figure.subplots(1, 2 if lengths else 1, squeeze=False)[0]
    _bars(dict(zip(seats, chances, strict=True)), "Chance to win", axes[0])
    if lengths:
        _without_tails(lengths, "rounds").plot(axes[1]).set_title("How long it lasts")
    _save(figure, path)


def plot_card(path: Path, report: CardReport) -> None:
    outcomes, payout = report.figures["outcomes"], report.figures["payout"]
    panels = [partial(_bars, {outcome_label(name): p for name, p in outcomes.items()}, "What wins")]
    if report.payout_cells():
        rows = {name: chance for name, chance, _ in payout_rows(payout)}
        panels.append(partial(_bars, rows, "What a card pays"))
    if report.lengths:
        panels.append(partial(_lengths, report.lengths))
    if report.run is not None:
        panels.append(partial(_budgets, report.run, report))
    height = max(4, 0.25 * max(len(outcomes), len(report.payout_cells())))
    columns = 2 if len(panels) == 4 else len(panels)
    figure = _figure(5 * columns, height * len(panels) / columns)
    axes = figure.subplots(len(panels) // columns, columns, squeeze=False)
    for draw, ax in zip(panels, axes.flat, strict=True):
        draw(ax)
    _save(figure, path)


def _bars(chances: Mapping[str, Number], title: str, ax: "Axes") -> None:
    """One labelled row each, so that a rare jackpot still shows."""
    bars = ax.barh(range(len(chances)), [float(chance) for chance in chances.values()])
    ax.bar_label(bars, [percent(chance) for chance in chances.values()], padding=3)
    ax.set_yticks(range(len(chances)), list(map(printable, chances)), parse_math=False)
    ax.xaxis.set_major_formatter(lambda chance, _: f"{chance:.0%}")
    ax.set(title=title, xlabel="probability", xmargin=0.2)
    ax.invert_yaxis()


def _lengths(scratches: Distribution, ax: "Axes") -> None:
    scratches.plot(ax).set_title("How long it takes")


def _budgets(run: Distribution, report: CardReport, ax: "Axes") -> None:
    _without_tails(run, "payout").plot(ax)
    total = report.figures["total"]
    marks = [total["mean"], *total["quantiles"].values()]
    styles = [("black", "-"), *(("tab:red", style) for style in (":", "--", "-"))]
    for mark, (color, style), cells in zip(marks, styles, report.budget_cells()[1:], strict=False):
        ax.axvline(float(mark), color=color, linestyle=style, linewidth=1, label=": ".join(cells))
    ax.set_title(f"What {total['cards']:,} cards pay, each shuffled on its own")
    ax.locator_params("x", nbins=4)  # the amounts are long
    ax.legend(loc="upper center", bbox_to_anchor=(0.5, -0.15), ncols=2, frameon=False)


def _without_tails(distribution: Distribution, label: str) -> Distribution:
    """The far tails would not show, and would squeeze the rest."""
    low, high = distribution.quantile(1e-4), distribution.quantile(1 - 1e-4)
    shown = {x: chance for x, chance in distribution.items() if low <= x <= high}
    whole = sum(shown.values())
    return Distribution({x: chance / whole for x, chance in shown.items()}, label)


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
