#!/usr/bin/env python3
"""chart.py NATIVE MIGRATED CHART.svg: draws two outputs of matmul_bench, and prints them as a table.

Check them with `ratio` first: this script compares only the times.
"""
import sys
from dataclasses import dataclass
from html import escape
from pathlib import Path
from statistics import geometric_mean

COLOURS = {"bf16": "#1f6fb4", "fp16": "#6fb1e0", "tf32": "#e08a1e", "fp32": "#7a7a7a"}
LEFT, TOP, PLOT_WIDTH, BAR_HEIGHT, GROUP_HEIGHT = 290, 62, 470, 9, 46


@dataclass
class Cell:
    share: float
    tflops: float


Table = dict[str, dict[str, Cell]]  # by problem, then by precision


def read_rows(name: str) -> dict[tuple[str, str], list[str]]:
    rows = {}
    for words in (line.split() for line in Path(name).read_text().splitlines()):
        if len(words) > 7 and words[0] in COLOURS and words[4] == "us":
            shape = words[1].removesuffix("x1").replace("x", "×")
            rows[f"{shape} {words[2]} {words[3]}", words[0]] = words
    return rows


def compare(native_name: str, migrated_name: str) -> Table:
    native, migrated = read_rows(native_name), read_rows(migrated_name)
    if not native or native.keys() != migrated.keys():
        sys.exit("the two outputs do not have the same rows")
    table: Table = {}
    for (problem, precision), theirs in native.items():
        ours = migrated[problem, precision]
        cell = Cell(float(theirs[5]) / float(ours[5]), float(ours[7]))
        table.setdefault(problem, {})[precision] = cell
    if any(cells.keys() != COLOURS.keys() for cells in table.values()):
        sys.exit("a shape lacks one of the four precisions")
    return table


def mean(table: Table, precision: str) -> float:
    return geometric_mean(cells[precision].share for cells in table.values())


def markdown(table: Table) -> str:
    rows = [["m×n×k×batch, transposes, epilogue", *COLOURS], ["---"] + ["---:"] * len(COLOURS)]
    for problem, cells in table.items():
        rows.append([problem] + [f"{cell.share:.2f} ({cell.tflops:.3g})" for cell in cells.values()])
    rows.append(["**Geometric mean**"] + [f"**{mean(table, name):.2f}**" for name in COLOURS])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def text(x: float, y: float, words: str, anchor: str = "start", size: int = 12) -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" font-size="{size}">{escape(words)}</text>'


def box(x: float, y: float, width: float, height: float, colour: str) -> str:
    return f'<rect x="{x:.0f}" y="{y:.0f}" width="{width:.0f}" height="{height:.0f}" fill="{colour}"/>'


def draw(table: Table) -> str:
    ticks = int(2 * max(cell.share for cells in table.values() for cell in cells.values())) + 1
    unit = 2 * PLOT_WIDTH / ticks
    plot_height = GROUP_HEIGHT * len(table)
    width, height = LEFT + PLOT_WIDTH + 40, TOP + plot_height + 30
    parts = [box(0, 0, width, height, "white"),
             text(width / 2, 22, "Speed of migrated matmuls, where cuBLASLt's is 1", "middle", 15)]
    for index, (name, colour) in enumerate(COLOURS.items()):
        x = width / 2 + 130 * (index - 2)
        parts += [box(x, 36, 12, 12, colour), text(x + 17, 46, f"{name}, mean {mean(table, name):.2f}")]
    for tick in range(ticks + 1):
        x = LEFT + tick * unit / 2
        parts += [box(x, TOP, 1, plot_height, "#ddd"), text(x, height - 12, f"{tick / 2:g}", "middle")]
    for group, (problem, cells) in enumerate(table.items()):
        top = TOP + group * GROUP_HEIGHT + 5
        parts.append(text(LEFT - 8, top + 2 * BAR_HEIGHT + 4, problem, "end"))
        for index, (name, cell) in enumerate(cells.items()):
            parts.append(box(LEFT, top + index * BAR_HEIGHT, cell.share * unit, BAR_HEIGHT - 1, COLOURS[name]))
    parts.append(box(LEFT + unit, TOP, 1, plot_height, "black"))
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-family="sans-serif">'
    return "\n".join([opening, *parts, "</svg>\n"])


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    results = compare(sys.argv[1], sys.argv[2])
    Path(sys.argv[3]).write_text(draw(results), encoding="utf-8")
    print(markdown(results))
