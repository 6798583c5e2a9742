"""Draws the table in performance.md: `python -m docs.make_latency_chart`."""

from math import log10
from pathlib import Path

from docs.make_balance_chart import COLOURS, HEIGHT, LEFT, TOP, WIDTH, label, write_chart

PAGE = Path(__file__).with_name("performance.md")
PLAYERS, DECADES = 2000, 3
CURVES = {"walk": "10 actions a second", "crowd": "2 actions a second"}


def x_of(players):
    return round(LEFT + WIDTH * players / PLAYERS, 1)


def y_of(milliseconds):
    return round(TOP + HEIGHT * (1 - log10(milliseconds) / DECADES), 1)


def axes():
    for wait, text in ((1, "1 ms"), (10, "10 ms"), (50, "50 ms"), (1000, "1 s")):
        colour = "#888" if wait == 50 else "#ddd"
        yield f'<path d="M{LEFT} {y_of(wait)}h{WIDTH}" stroke="{colour}"/>'
        yield label(LEFT - 8, y_of(wait) + 4, text, "end")
    for players in range(0, PLAYERS + 1, 250):
        yield label(x_of(players), y_of(1) + 18, players)
    yield label(x_of(PLAYERS / 2), y_of(1) + 38, "Players")


def curve(scenario, colour):
    lines = PAGE.read_text("utf-8").replace(",", "").splitlines()
    rows = [line.split("|") for line in lines if line.startswith(f"| `{scenario}` |")]
    points = [(x_of(int(row[2])), y_of(float(row[7].split()[0]))) for row in rows]
    path = " ".join(f"{x},{y}" for x, y in points)
    yield f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="2"/>'
    yield from (f'<circle cx="{x}" cy="{y}" r="4" fill="{colour}"/>' for x, y in points)
    yield label(points[-1][0] - 10, points[-1][1] - 8, f"{scenario}: {CURVES[scenario]}", "end")


def main():
    parts = list(axes())
    for scenario, colour in zip(CURVES, COLOURS, strict=False):
        parts += curve(scenario, colour)
    write_chart("latency.svg", "The 99th percentile of latency, against players", parts)


if __name__ == "__main__":
    main()
