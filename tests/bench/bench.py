"""Prints a table of speed ratios and their targets, and exits with 1 if one is missed."""

import argparse
import os
import platform
import re
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path

import rendering
import simulation
import typing_delay
from measure import Bench, Row

FOLDER = Path("out/bench")
COLUMNS = {"Work": 43, "Measured": 9, "Target": 21, "From": 32}
GROUPS: dict[str, Callable[[Bench], Iterator[Row]]] = {
    "png": rendering.png_rows,
    "yuv": rendering.yuv_rows,
    "quality": rendering.quality_rows,
    "discs": rendering.discs_rows,
    "still": rendering.still_rows,
    "studio": typing_delay.studio_rows,
    "golden": rendering.golden_rows,
    "memory": rendering.memory_rows,
    "gas": simulation.gas_rows,
    "million": simulation.million_rows,
    "radii": simulation.radii_rows,
    "pile": simulation.pile_rows,
    "chipmunk": simulation.chipmunk_rows,
    "crowds": simulation.crowds_rows,
    "problem": simulation.problem_rows,
    "cradle": simulation.cradle_rows,
    "log": simulation.log_rows,
}


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", help=f"any of {', '.join(GROUPS)}; all by default")
    parser.add_argument("--carom", type=Path, required=True)
    parser.add_argument("--baselines", type=Path, required=True, help="holds the built baselines")
    parser.add_argument("--repeats", type=int, default=10, help="the quickest run counts")
    parser.add_argument("--clock", choices=["wall", "cpu"], default="wall")
    arguments = parser.parse_args()
    for group in arguments.groups:
        if group not in GROUPS:
            parser.error(f"there are no rows called {group}; choose from {', '.join(GROUPS)}")
    if arguments.repeats < 1:
        parser.error("--repeats must be at least 1")
    return arguments


def describe_conditions(bench: Bench) -> str:
    processor = re.search(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text())
    ffmpeg = re.search(r"version \D*([\d.]+)", bench.run(rendering.FFMPEG, "-version").printed)
    clock = "Elapsed" if bench.clock == "wall" else "Processor"
    runs = "from one run" if bench.repeats == 1 else f"the best of up to {bench.repeats} runs"
    return (
        f"{clock} time, {runs}, on {len(os.sched_getaffinity(0))} cores of "
        f"{processor[1] if processor else platform.machine()}, "
        f"with ffmpeg {ffmpeg[1] if ffmpeg else 'of an unknown version'}."
    )


def print_line(*cells: str) -> None:
    """A row of a Markdown table, padded so that it also reads well on a terminal."""
    padded = [cell.ljust(width) for cell, width in zip(cells, COLUMNS.values())]
    print(f"| {' | '.join(padded)} |", flush=True)


def with_unit(value: float, unit: str) -> str:
    figure = f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
    return f"{figure} {unit}" if unit[0].isalpha() else f"{figure}{unit}"


def print_row(row: Row) -> None:
    bound, limit = ("at most", row.most) if row.least is None else ("at least", row.least)
    measured = "skipped" if row.value is None else with_unit(row.value, row.unit)
    missed = ", MISSED" if row.is_missed() else ""
    print_line(row.name, measured, f"{bound} {with_unit(limit, row.unit)}{missed}", row.detail)


def main() -> int:
    arguments = read_arguments()
    shutil.rmtree(FOLDER, ignore_errors=True)
    FOLDER.mkdir(parents=True)
    paths = (path.resolve() for path in (arguments.carom, arguments.baselines, FOLDER))
    bench = Bench(*paths, arguments.repeats, arguments.clock)
    print(describe_conditions(bench), end="\n\n")
    print_line(*COLUMNS)
    print_line(*("-" * width for width in COLUMNS.values()))
    missed = 0
    for group in arguments.groups or GROUPS:
        for row in GROUPS[group](bench):
            print_row(row)
            missed += row.is_missed()
    return 1 if missed else 0


if __name__ == "__main__":
    raise SystemExit(main())
