"""Blue's share against the swept value, as a picture. It needs the extra `plot`."""

import io
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from cannonade_core.lab.experiment import Tally
from cannonade_core.lab.reports.provenance import describe
from cannonade_core.lab.reports.summary import shown_value
from cannonade_core.lab.study import Study

_BLUE, _RED, _GREY = "#2f64b8", "#b8362c", "#555555"
_MOST_IN_LEGEND = 12
_STYLE: Any = {
    # A name with a dollar sign in it stays text.
    "text.parse_math": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "font.size": 11,
}


def picture(study: Study, format: str) -> bytes:
    """Draw a line over the first sweep for each value of the others, with its 95% band."""
    lines: dict[str, list[Tally]] = {}
    for tally in study.tallies:
        others = zip(study.variations.paths[1:], tally.values[1:], strict=True)
        label = ", ".join(f"{path} = {shown_value(value)}" for path, value in others)
        if tally.battles:
            lines.setdefault(label, []).append(tally)
    with matplotlib.rc_context(_STYLE):
        figure = Figure(figsize=(8, 4.5), dpi=120, layout="constrained")
        axes = figure.subplots()
        _frame(axes, study)
        figure.supxlabel(
            describe(study.variations.content, study.fixed), size=8, color=_GREY, wrap=True
        )
        shades = matplotlib.colormaps["viridis"]
        for number, (label, tallies) in enumerate(lines.items()):
            colour = _BLUE if len(lines) == 1 else shades(0.85 * number / (len(lines) - 1))
            _line(axes, tallies, label, matplotlib.colors.to_hex(colour))
        if 1 < len(lines) <= _MOST_IN_LEGEND:
            figure.legend(loc="outside right center", frameon=False, fontsize=9)
        if crossing := study.crossing:
            axes.axvline(crossing.value, color=_RED, linewidth=1)
            place = (crossing.value, 0.5)
            words = f"even at {shown_value(crossing.value)}"
            axes.annotate(words, place, (8, 8), textcoords="offset points", color=_RED)
        file = io.BytesIO()
        figure.savefig(file, format=format)
    return file.getvalue()


def _frame(axes: Axes, study: Study) -> None:
    experiment = study.experiment
    axes.set_title(f"{experiment.scenario.name}: {len(experiment.seeds)} seeds a value", loc="left")
    axes.set_xlabel(study.variations.paths[0])
    axes.set_ylabel("Blue's share, with its 95% interval")
    axes.set_ylim(-0.03, 1.03)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.axhline(0.5, color=_GREY, linewidth=1, linestyle="--")
    axes.grid(axis="y", alpha=0.2)


def _line(axes: Axes, tallies: list[Tally], label: str, colour: str) -> None:
    numeric = all(type(tally.values[0]) in (int, float) for tally in tallies)
    if numeric:
        tallies = sorted(tallies, key=lambda tally: tally.values)
    names = [shown_value(tally.values[0]) for tally in tallies]
    means = [tally.share.mean for tally in tallies]
    lows, highs = zip(*(tally.share.interval for tally in tallies), strict=True)
    if numeric and len(tallies) > 1:
        places = [float(name) for name in names]
        axes.fill_between(places, lows, highs, color=colour, alpha=0.15, linewidth=0)
        axes.plot(places, means, "o-", color=colour, markersize=4, label=label)
    else:
        axes.vlines(names, lows, highs, color=colour, alpha=0.4, linewidth=3)
        axes.plot(names, means, "o", color=colour, label=label)
