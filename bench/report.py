"""Formats benchmark results, and updates the table and the plot in docs/."""

from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean, median

import matplotlib.pyplot as plt
import numpy as np
from timing import Timings

DOCS_DIRECTORY = Path(__file__).parents[1] / "docs"
COLUMNS = ["Group", "Job", "riskcurve", "Best peer", "Its time", "Ratio", "Range", "Notes"]
TABLE_START = "<!-- table -->\n"
TABLE_END = "<!-- end -->"


@dataclass(frozen=True)
class Result:
    job: str
    peer_name: str
    timings: Timings
    note: str = ""


def summarize_results(results, job):
    """Yield `results`, and then their geometric mean in each round."""
    timings = []
    for result in results:
        timings.append(result.timings)
        yield result
    own_seconds = list(map(geometric_mean, zip(*(case.own_seconds for case in timings), strict=True)))
    peer_seconds = list(map(geometric_mean, zip(*(case.peer_seconds for case in timings), strict=True)))
    yield Result(job, "the best of each", Timings(own_seconds, peer_seconds))


def format_number(value):
    return np.format_float_positional(value, precision=3, fractional=False, trim="-")


def format_duration(seconds):
    for unit, scale in (("s", 1), ("ms", 1e-3)):
        if seconds >= scale:
            return f"{format_number(seconds / scale)} {unit}"
    return f"{format_number(seconds / 1e-6)} µs"


def make_row(group, result):
    """Return the table cells for `result`, by column name."""
    ratios = result.timings.ratios
    cells = [
        group,
        result.job,
        format_duration(median(result.timings.own_seconds)),
        result.peer_name,
        format_duration(median(result.timings.peer_seconds)),
        f"{format_number(median(ratios))}×",
        f"{format_number(min(ratios))}–{format_number(max(ratios))}",
        result.note,
    ]
    return dict(zip(COLUMNS, cells, strict=True))


def format_row(cells):
    return f"| {' | '.join(cells)} |"


def format_header(columns):
    return f"{format_row(columns)}\n{'|---' * len(columns)}|"


def parse_row(line):
    return dict(zip(COLUMNS, map(str.strip, line.split("|")[1:-1]), strict=True))


def plot_ratios(rows):
    jobs = [row["Job"].replace("`", "") for row in rows]
    ratios = np.array([float(row["Ratio"].removesuffix("×")) for row in rows])
    figure, ax = plt.subplots(figsize=(9, 0.22 * len(rows) + 1), layout="constrained")
    ax.barh(jobs, ratios - 1, left=1)
    for job, row in zip(jobs, rows, strict=True):
        ax.hlines(job, *map(float, row["Range"].split("–")), color="black", linewidth=1)
    ax.axvline(1, color="black", linewidth=0.8)
    ax.set(xscale="log", xlabel="speed-up over the best peer", xlim=(min(ratios) / 1.5, None), ylim=(len(rows), -1))
    ax.tick_params(axis="y", labelsize=8)
    figure.savefig(DOCS_DIRECTORY / "benchmarks.png", dpi=90)
    plt.close(figure)


def update_docs(new_rows, group_order):
    """Replace the rows of the groups in `new_rows`, keep those of the other groups, and redraw the plot."""
    page = DOCS_DIRECTORY / "benchmarks.md"
    prefix, remainder = page.read_text(encoding="utf-8").split(TABLE_START)
    old_table, suffix = remainder.split(TABLE_END)
    old_rows = [parse_row(line) for line in old_table.splitlines()[2:]]
    updated_groups = {row["Group"] for row in new_rows}
    candidates = [row for row in old_rows if row["Group"] not in updated_groups] + new_rows
    rows = [row for group in group_order for row in candidates if row["Group"] == group]
    table = "\n".join([format_header(COLUMNS), *(format_row(row.values()) for row in rows)])
    page.write_text(f"{prefix}{TABLE_START}{table}\n{TABLE_END}{suffix}", encoding="utf-8")
    plot_ratios(rows)
