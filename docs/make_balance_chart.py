"""Draws level against game hours from journey reports: `python -m docs.make_balance_chart FILE...`.

Each file is the output of `barrowdeep-bench journey --json`.
"""

import json
import sys
from pathlib import Path

LEFT, TOP, WIDTH, HEIGHT = 50, 20, 600, 320
HOURS, LEVELS = 12, 40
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


def curve(report, colour, row):
    reached = [(hours, level) for level, hours in enumerate(report["level_hours"], 1)]
    reached.append((report["game_hours"], len(reached)))
    last = max(level for hours, level in reached if hours <= HOURS)
    shown = [it for it in reached if it[0] <= HOURS] + [(min(HOURS, reached[-1][0]), last)]
    points = " ".join(f"{x_of(hours)},{y_of(level)}" for hours, level in shown)
    x, y = x_of(HOURS) - 110, y_of(20) + 20 * row
    yield f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="2"/>'
    yield f'<path d="M{x} {y}h24" stroke="{colour}" stroke-width="3"/>'
    yield label(x + 32, y + 4, report["class"].title(), "start")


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
    reports = [it for name in sys.argv[1:] for it in json.loads(Path(name).read_text("utf-8"))]
    parts = list(axes())
    for row, report in enumerate(reports):
        parts += curve(report, COLOURS[row % len(COLOURS)], row)
    title = "The highest level reached, against game hours, for each class"
    write_chart("balance.svg", title, parts)


if __name__ == "__main__":
    main()
