"""The rows about simulating and verifying. Every time is that of a whole command."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from measure import Bench, Cost, Row, Word, time_ratio

RADIUS = 0.05  # as in cell_list.c
# Discs, side of the box and seconds. All cover the same share of the floor.
GASES = {10_000: (16, 10), 100_000: (50.6, 2), 1_000_000: (160, 0.3)}
GRAINS, GRAIN_RADIUS, SIDE_WITH_GRAINS = 5, 30 * RADIUS, 17.07
PILE_SECONDS = 10  # as in chipmunk_pile.c
FALLING_UNTIL, ASLEEP_BY, ASLEEP_FOR = 3, 30, 3000


@dataclass(frozen=True)
class Verified:
    cost: Cost
    summary: dict[str, Any]

    def microseconds_each(self) -> float:
        return 1e6 * self.cost.seconds / self.summary["collisions"]["ball"]


def prepare(bench: Bench, name: str, scenario: dict[str, Any], log: bool = False) -> list[Word]:
    """Writes the scenario, and returns the command that verifies it."""
    (bench.folder / f"{name}.yaml").write_text(json.dumps(scenario))
    return [bench.carom, "verify", f"{name}.yaml", "--quiet", *([] if log else ["--no-log"])]


def verify(bench: Bench, name: str, scenario: dict[str, Any], log: bool = False) -> Verified:
    cost = bench.best(*prepare(bench, name, scenario, log))
    return Verified(cost, json.loads((bench.folder / "out" / name / "summary.json").read_text()))


def gas_scenario(count: int) -> dict[str, Any]:
    side, seconds = GASES[count]
    return {
        "duration": seconds,
        "box": {"width": side, "height": side},
        "fill": [{"count": count, "radius": RADIUS, "mass": 1, "speed": 1}],
    }


def gas(bench: Bench, count: int) -> Verified:
    return verify(bench, f"gas-{count}", gas_scenario(count))


def cost_ratio(name: str, top: float, bottom: float, **target: float) -> Row:
    return Row(name, top / bottom, "×", f"{top:.3g} / {bottom:.3g} µs a collision", **target)


def gas_rows(bench: Bench) -> Iterator[Row]:
    for count, least in ((10_000, 1.6), (100_000, 1.5)):
        cell_list: list[Word] = [bench.baselines / "cell_list", count, *GASES[count]]
        bench.race(cell_list, prepare(bench, f"gas-{count}", gas_scenario(count)))
        baseline = bench.best(*cell_list)
        theirs = 1e6 * baseline.seconds / int(baseline.printed.split()[0])
        ours = gas(bench, count).microseconds_each()
        yield cost_ratio(f"{count:,} discs: speed against cell_list", theirs, ours, least=least)


def million_rows(bench: Bench) -> Iterator[Row]:
    million = gas(bench, 1_000_000)
    yield Row("a million discs: memory", million.cost.peak_mib, "MiB", "", most=1024)
    large, small = million.microseconds_each(), gas(bench, 10_000).microseconds_each()
    yield cost_ratio("a million discs: cost against 10,000", large, small, most=4)


def radii_rows(bench: Bench) -> Iterator[Row]:
    scenario = gas_scenario(10_000)
    scenario["box"] = {"width": SIDE_WITH_GRAINS, "height": SIDE_WITH_GRAINS}
    scenario["fill"].insert(0, {"count": GRAINS, "radius": GRAIN_RADIUS, "mass": 900, "speed": 0})
    mixed = verify(bench, "mixed", scenario).microseconds_each()
    equal = gas(bench, 10_000).microseconds_each()
    yield cost_ratio("radii of 30:1: cost against equal ones", mixed, equal, most=3)


def pile_scenario(seconds: int) -> dict[str, Any]:
    return {
        "duration": seconds,
        "gravity": 9.81,
        "restitution": 0.5,
        "box": {"width": 6, "height": 8},
        "fill": [{"count": 2000, "radius": {"min": 0.04, "max": 0.05}, "speed": 1}],
    }


def pile(bench: Bench, seconds: int) -> Verified:
    return verify(bench, f"pile-{seconds}", pile_scenario(seconds))


def pile_rows(bench: Bench) -> Iterator[Row]:
    falling = pile(bench, FALLING_UNTIL).cost.seconds / FALLING_UNTIL
    extra = pile(bench, ASLEEP_BY + ASLEEP_FOR).cost.seconds - pile(bench, ASLEEP_BY).cost.seconds
    sleeping = max(extra, 0) / ASLEEP_FOR
    yield time_ratio("a sleeping pile: cost against a falling one", sleeping, falling, most=0.1)


def final_overlap(bench: Bench, name: str) -> float:
    """The deepest between two balls, in percent of their two radii."""
    balls = json.loads((bench.folder / "out" / name / "summary.json").read_text())["balls"]
    places = np.array([complex(*ball["position"]) for ball in balls])
    radii = np.array([ball["radius"] for ball in balls])
    apart = np.abs(places[:, None] - places) / (radii[:, None] + radii)
    np.fill_diagonal(apart, 1)
    return 100 * (1 - apart.min())


def chipmunk_rows(bench: Bench) -> Iterator[Row]:
    chipmunk = bench.baselines / "chipmunk_pile"
    bench.race([chipmunk], prepare(bench, f"pile-{PILE_SECONDS}", pile_scenario(PILE_SECONDS)))
    theirs = bench.best(chipmunk)
    ours = pile(bench, PILE_SECONDS).cost.seconds
    yield time_ratio("a pile: speed against Chipmunk", theirs.seconds, ours, least=3)
    overlap = final_overlap(bench, f"pile-{PILE_SECONDS}")
    detail = f"Chipmunk's is {float(theirs.printed.split()[-1]):.2g}%"
    yield Row("a pile: overlap at the end", overlap, "%", detail, most=0.8)


def against_playing(bench: Bench, name: str, scenario: dict[str, Any], least: float) -> Row:
    ours = verify(bench, name.replace(" ", "-"), scenario).cost.seconds
    return time_ratio(f"{name}: speed against playing", scenario["duration"], ours, least=least)


def crowds_rows(bench: Bench) -> Iterator[Row]:
    ball_pit = {
        "duration": 5,
        "gravity": 9.81,
        "restitution": 0.5,
        "box": {"width": 1, "height": 2},
        "balls": [{"mass": 7, "radius": 0.11, "position": [0.5, 1.8]}],
        "fill": [{"count": 200, "mass": 0.0027, "radius": 0.02, "region": [[0, 0], [1, 0.8]]}],
    }
    crush = {
        "duration": 5,
        "restitution": 0.5,
        "box": {"width": 4, "height": 1},
        "balls": [{"mass": 1000, "radius": 0.49, "position": [0.6, 0.5], "velocity": [2, 0]}],
        "fill": [{"count": 100, "mass": 0.001, "radius": 0.03, "region": [[1.5, 0], [4, 1]]}],
    }
    yield against_playing(bench, "a ball pit", ball_pit, least=1)
    yield against_playing(bench, "a crush", crush, least=1)


def problem_rows(bench: Bench) -> Iterator[Row]:
    scenario = {
        "restitution": "elastic",
        "balls": [
            {"mass": 2, "speed": 3, "after": {"angle": 25, "speed": "?"}},
            {"mass": 3, "after": {"speed": "?", "angle": "?"}},
        ],
        "meet": {},
    }
    seconds = verify(bench, "problem", scenario).cost.seconds
    yield Row("a problem with three unknowns", seconds, "s", "", most=0.1)


def cradle_rows(bench: Bench) -> Iterator[Row]:
    strings = [{"from": [0.05 * i, 0], "length": 0.4} for i in range(5)]
    strings[0]["angle"] = 35
    balls = [{"radius": 0.025, "string": string} for string in strings]
    yield against_playing(bench, "a hanging cradle", {"duration": 60, "balls": balls}, least=100)


def log_rows(bench: Bench) -> Iterator[Row]:
    logged = verify(bench, "logged", gas_scenario(10_000), log=True).cost.seconds
    (bench.folder / "out" / "logged" / "collisions.csv").unlink()
    unlogged = gas(bench, 10_000).cost.seconds
    yield time_ratio("the log: time against --no-log", logged, unlogged, most=3)
