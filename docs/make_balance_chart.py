"""Draws level against game hours from journey reports: `python -m docs.make_balance_chart FILE...`.

Each file is the output of `barrowdeep-bench journey --json` for one class, and gives one curve: the
median time of its runs to each level.
"""

import json
import sys
from itertools import zip_longest
from math import inf
from pathlib import Path
from statistics import median

LEFT, TOP, WIDTH, HEIGHT = 50, 20, 600, 320
HOURS, LEVELS = 14, 40
# Told apart with any sort of colour vision.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#333333")


def x_of(hours):
    return round(LEFT + WIDTH * hours / HOURS, 1)


def y_of(level):
    return round(TOP + HEIGHT * (1 - level / LEVELS), 1)


def label(x, y, text, anchor="middle"):
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{text}</text>'


def axes():
    for level in range(0, LEVELS + 1, 5):
        yield f'<path d="M{LEFT} {y_of(level)}h{WIDTH}" stroke="#ddd"/>'
        yield label(LEFT - 8, y_of(level) + 4, level, "end")
    for hours in range(HOURS + 1):
        yield label(x_of(hours), y_of(0) + 18, hours)
    yield label(x_of(HOURS / 2), y_of(0) + 38, "Game hours")
    yield f'<g transform="translate(16 {y_of(LEVELS / 2)}) rotate(-90)">{label(0, 0, "Level")}</g>'


def curve(reports, colour, row):
    # A run that never reached a level counts as slower than all that did.
    times = zip_longest(*(it["level_hours"] for it in reports), fillvalue=inf)
    reached = [(median(hours), level) for level, hours in enumerate(times, 1)]
    points = " ".join(f"{x_of(hours)},{y_of(level)}" for hours, level in reached if hours <= HOURS)
    x, y = x_of(HOURS) - 110, y_of(20) + 20 * row
    yield f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="2"/>'
    yield f'<path d="M{x} {y}h24" stroke="{colour}" stroke-width="3"/>'
    yield label(x + 32, y + 4, reports[0]["class"].title(), "start")


def write_chart(name, title, parts):
    size = f"0 0 {LEFT + WIDTH + 20} {TOP + HEIGHT + 50}"
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{size}" font-family="sans-serif"'
        ' font-size="13">',
        f"<title>{title}</title>",
        '<rect width="100%" height="100%" fill="white"/>',
        *parts,
        "</svg>\n",
    ]
    Path(__file__).with_name(name).write_text("\n".join(lines), "utf-8")


def main():
    parts = list(axes())
    for row, name in enumerate(sys.argv[1:]):
        parts += curve(json.loads(Path(name).read_text("utf-8")), COLOURS[row % len(COLOURS)], row)
    title = "The median game hours to each level, for each class"
    write_chart("balance.svg", title, parts)


if __name__ == "__main__":
    main()
