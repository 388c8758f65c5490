#!/usr/bin/env python3
"""chart.py OUT PAGE.md: puts the figures that bench/run left in OUT into the page, and draws PAGE.svg.

It replaces what stands between the page's comments `figures` and `end of figures`.
Check the outputs with the `ratio` scripts first: this one compares no results.
"""
import re
import sys
from dataclasses import dataclass
from html import escape
from pathlib import Path
from statistics import geometric_mean

COLOURS = {"bf16": "#1f6fb4", "fp16": "#6fb1e0", "tf32": "#e08a1e", "fp32": "#7a7a7a"}
LEFT, TOP, PLOT_WIDTH, BAR_HEIGHT, GROUP_HEIGHT, CALL_HEIGHT = 290, 62, 470, 9, 46, 15


@dataclass
class Cell:
    share: float
    tflops: float


Table = dict[str, dict[str, Cell]]  # by problem, then by precision


def read_lines(file: Path) -> list[list[str]]:
    return [line.split() for line in file.read_text().splitlines() if not line.startswith("#")]


def read_rows(file: Path) -> dict[tuple[str, str], list[str]]:
    rows = {}
    for words in read_lines(file):
        if len(words) > 7 and words[0] in COLOURS and words[4] == "us":
            shape = words[1].removesuffix("x1").replace("x", "×")
            rows[f"{shape} {words[2]} {words[3]}", words[0]] = words
    return rows


def compare(out: Path) -> Table:
    native, migrated = read_rows(out / "native.txt"), read_rows(out / "cutover.txt")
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


def divide(out: Path, suffix: str, name_words: int, column: int) -> dict[str, float]:
    """Each row's native figure over the migrated one, by the row's first words."""
    native, migrated = (
        {" ".join(words[:name_words]): float(words[column]) for words in read_lines(out / f"{side}-{suffix}.txt")}
        for side in ("native", "cutover"))
    if not native or native.keys() != migrated.keys():
        sys.exit(f"the two {suffix} outputs do not have the same rows")
    return {name: native[name] / migrated[name] for name in native}


def mean(table: Table, precision: str) -> float:
    return geometric_mean(cells[precision].share for cells in table.values())


def markdown(rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def matmul_table(table: Table) -> str:
    rows = [["m×n×k×batch, transposes, epilogue", *COLOURS], ["---"] + ["---:"] * len(COLOURS)]
    for problem, cells in table.items():
        rows.append([problem] + [f"{cell.share:.2f} ({cell.tflops:.3g})" for cell in cells.values()])
    rows.append(["**Geometric mean**"] + [f"**{mean(table, name):.2f}**" for name in COLOURS])
    return markdown(rows)


def summary_table(out: Path, calls: dict[str, float]) -> str:
    rows = [["As a share of CUDA's", "Geometric mean", "Worst"], ["---", "---:", "---:"]]
    shapes = divide(out, "random", 4, 5)
    for name, shares in ("Speed on random bf16 shapes", shapes), ("Speed of everyday calls", calls):
        rows.append([name, f"{geometric_mean(shares.values()):.2f}", f"{min(shares.values()):.2f}"])
    for name, column in ("SGEMM's mean error", 3), ("SGEMM's largest error", 4):
        errors = [1 / share for share in divide(out, "accuracy", 3, column).values()]
        rows.append([name, f"{geometric_mean(errors):.2f}", f"{max(errors):.2f}"])
    return markdown(rows)


def times_table(out: Path) -> str:
    native, migrated = (
        {words[0].replace("_", " "): float(words[1]) for words in read_lines(out / f"{side}-kernels.txt")}
        for side in ("native", "cutover"))
    rows = [["Kernel", "nvcc, µs", "Migrated, µs", "Speed"], ["---"] + ["---:"] * 3]
    rows += [[name, f"{time:.1f}", f"{migrated[name]:.1f}", f"{time / migrated[name]:.2f}"]
             for name, time in native.items()]
    speed = geometric_mean(native[name] / migrated[name] for name in native if name != "empty")
    return markdown([*rows, ["**Geometric mean, without the empty one**", "", "", f"**{speed:.2f}**"]])


def first_call_table(out: Path) -> str:
    rows = [["The first matmul of a process", "Nothing cached, ms", "Cached, ms"], ["---", "---:", "---:"]]
    for name, side in ("cuBLASLt", "native"), ("Migrated", "cutover"):
        rows.append([name] + [words[3] for words in read_lines(out / f"{side}-first.txt")])
    return markdown(rows)


def setting(out: Path) -> str:
    device, driver, seed = (out / "setting.txt").read_text().strip().rsplit(", ", 2)
    return f"Measured on an {device} with driver {driver}, with the seed {seed}."


def text(x: float, y: float, words: str, anchor: str = "start", size: int = 12) -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" font-size="{size}">{escape(words)}</text>'


def box(x: float, y: float, width: float, height: float, colour: str) -> str:
    return f'<rect x="{x:.0f}" y="{y:.0f}" width="{width:.0f}" height="{height:.0f}" fill="{colour}"/>'


def grid(top: float, height: float, ticks: int, unit: float) -> list[str]:
    parts = []
    for tick in range(ticks + 1):
        x = LEFT + tick * unit / 2
        parts += [box(x, top, 1, height, "#ddd"), text(x, top + height + 18, f"{tick / 2:g}", "middle")]
    return parts


def draw(table: Table, calls: dict[str, float]) -> str:
    ticks = int(2 * max(*calls.values(), *(cell.share for cells in table.values() for cell in cells.values()))) + 1
    unit = 2 * PLOT_WIDTH / ticks
    matmuls_height, calls_height = GROUP_HEIGHT * len(table), CALL_HEIGHT * len(calls)
    calls_top = TOP + matmuls_height + 70
    width, height = LEFT + PLOT_WIDTH + 40, calls_top + calls_height + 30
    parts = [box(0, 0, width, height, "white"),
             text(width / 2, 22, "Speed of migrated matmuls, where cuBLASLt's is 1", "middle", 15),
             text(width / 2, calls_top - 12, "Speed of everyday calls, where CUDA's is 1", "middle", 15),
             *grid(TOP, matmuls_height, ticks, unit), *grid(calls_top, calls_height, ticks, unit)]
    for index, (name, colour) in enumerate(COLOURS.items()):
        x = width / 2 + 130 * (index - 2)
        parts += [box(x, 36, 12, 12, colour), text(x + 17, 46, f"{name}, mean {mean(table, name):.2f}")]
    for group, (problem, cells) in enumerate(table.items()):
        top = TOP + group * GROUP_HEIGHT + 5
        parts.append(text(LEFT - 8, top + 2 * BAR_HEIGHT + 4, problem, "end"))
        for index, (name, cell) in enumerate(cells.items()):
            parts.append(box(LEFT, top + index * BAR_HEIGHT, cell.share * unit, BAR_HEIGHT - 1, COLOURS[name]))
    for index, (name, share) in enumerate(calls.items()):
        top = calls_top + index * CALL_HEIGHT + 3
        parts += [text(LEFT - 8, top + BAR_HEIGHT, f"{name} {share:.2f}", "end"),
                  box(LEFT, top, share * unit, BAR_HEIGHT, "#4a9a6a")]
    parts += [box(LEFT + unit, TOP, 1, matmuls_height, "black"), box(LEFT + unit, calls_top, 1, calls_height, "black")]
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-family="sans-serif">'
    return "\n".join([opening, *parts, "</svg>\n"])


def update(out: Path, page: Path) -> None:
    table, calls = compare(out), divide(out, "wide", 1, 1)
    pieces = re.split(r"(?s)(?<=<!-- figures -->\n).*(?=<!-- end of figures -->)", page.read_text(encoding="utf-8"))
    if len(pieces) != 2:
        sys.exit(f"{page} has no place for the figures")
    parts = [matmul_table(table), summary_table(out, calls), times_table(out), first_call_table(out), setting(out)]
    page.write_text(("\n" + "\n\n".join(parts) + "\n\n").join(pieces), encoding="utf-8")
    page.with_suffix(".svg").write_text(draw(table, calls), encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    update(Path(sys.argv[1]), Path(sys.argv[2]))
