"""Running a command, and what it cost."""

import os
import subprocess
import threading
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Optional, Union

Word = Union[str, int, float, Path]
ENOUGH_SECONDS = 12


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_mib: float  # of the process itself, without its children
    printed: str


@dataclass(frozen=True)
class Row:
    """A figure, and the target that it must reach or stay under."""

    name: str
    value: Optional[float]  # None if it could not be measured
    unit: str
    detail: str
    least: Optional[float] = None
    most: Optional[float] = None

    def is_missed(self) -> bool:
        if self.value is None:
            return False
        return self.value > self.most if self.least is None else self.value < self.least


def watch_memory(pid: int, peaks: list[float], ended: threading.Event) -> None:
    """Reads the kernel's high-water mark, since wait4's figure includes ffmpeg."""
    while not ended.wait(0.02):
        try:
            lines = Path(f"/proc/{pid}/status").read_text().splitlines()
        except OSError:
            return
        peaks += [int(line.split()[1]) / 1024 for line in lines if line.startswith("VmHWM:")]


@dataclass
class Bench:
    carom: Path
    baselines: Path
    folder: Path
    repeats: int
    clock: str
    costs: dict[tuple[str, ...], Cost] = field(default_factory=dict)

    def run(
        self, *words: Word, stdin: Path = Path(os.devnull), env: Optional[dict[str, str]] = None
    ) -> Cost:
        """Runs a command once in the working folder. Its failure ends the bench."""
        command = [str(word) for word in words]
        log = self.folder / "printed.txt"
        peaks, ended = [0.0], threading.Event()
        with stdin.open("rb") as source, log.open("wb") as sink:
            start = time.perf_counter()
            with subprocess.Popen(
                command, cwd=self.folder, stdin=source, stdout=sink, stderr=sink, env=env
            ) as process:
                watcher = threading.Thread(target=watch_memory, args=(process.pid, peaks, ended))
                watcher.daemon = True
                watcher.start()
                _, status, usage = os.wait4(process.pid, 0)
                wall = time.perf_counter() - start
        ended.set()
        printed = log.read_text(errors="replace")
        if status != 0:
            raise SystemExit(f"{' '.join(command)} failed:\n{printed}")
        seconds = wall if self.clock == "wall" else usage.ru_utime + usage.ru_stime
        return Cost(seconds, max(peaks), printed)

    def best(self, *words: Word) -> Cost:
        """The quickest of several runs. Rows that need the same command share one measurement.

        A slow command is repeated less: it varies less, and would make the bench long.
        """
        key = tuple(str(word) for word in words)
        if key not in self.costs:
            runs: list[Cost] = []
            while len(runs) < self.repeats and sum(run.seconds for run in runs) < ENOUGH_SECONDS:
                runs.append(self.run(*words))
            self.costs[key] = min(runs, key=lambda cost: cost.seconds)
        return self.costs[key]

    def race(self, *commands: list[Word], stdin: Path = Path(os.devnull)) -> None:
        """Measures commands for `best`, in turns, so that all meet the same spells of noise."""
        rounds: list[list[Cost]] = []
        spent = 0.0
        while len(rounds) < self.repeats and spent < ENOUGH_SECONDS * len(commands):
            rounds.append([self.run(*words, stdin=stdin) for words in commands])
            spent += sum(cost.seconds for cost in rounds[-1])
        for words, runs in zip(commands, zip(*rounds)):
            self.costs[tuple(str(word) for word in words)] = min(runs, key=lambda run: run.seconds)


def time_ratio(name: str, top: float, bottom: float, **target: float) -> Row:
    return Row(name, top / bottom, "×", f"{top:.3g} s / {bottom:.3g} s", **target)
