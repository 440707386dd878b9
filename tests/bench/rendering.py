"""The rows about pictures and video, all on lesson.yaml."""

import os
import re
import shlex
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from measure import Bench, Cost, Row, Word, time_ratio
from numpy.lib.stride_tricks import sliding_window_view

HERE = Path(__file__).resolve().parent
LESSON = HERE / "lesson.yaml"
FFMPEG = os.environ.get("CAROM_FFMPEG") or "ffmpeg"
PIPES = ("png", "yuv")
WIDTH, HEIGHT = 1920, 1080
TO_RGB = "scale=flags=bicubic+accurate_rnd+full_chroma_int,format=rgb24"
# A pixel is in a flat area if a square this wide around it has one colour. In a smaller square, its
# 16-pixel macroblock could hold an edge, and the difference would be the encoder's ringing.
FLAT_SIDE = 33
SAMPLED_EVERY = 30


def render_command(bench: Bench, pipe: str) -> list[Word]:
    return [bench.carom, "render", LESSON, "--pipe", pipe, "-o", f"{pipe}.mp4"]


def render(bench: Bench, pipe: str) -> Cost:
    return bench.best(*render_command(bench, pipe))


def matplotlib(bench: Bench) -> Cost:
    return bench.best(sys.executable, HERE / "matplotlib_clip.py", "matplotlib.mp4")


def against_rivals(bench: Bench, pipe: str, times_matplotlib: float, times_manim: float) -> Iterator[Row]:
    ours = render(bench, pipe).seconds
    name = f"{pipe} pipe: speed against"
    yield time_ratio(f"{name} matplotlib", matplotlib(bench).seconds, ours, least=times_matplotlib)
    manim = shutil.which(os.environ.get("MANIM") or "manim")
    if not manim:
        yield Row(f"{name} Manim", None, "×", "not on PATH or in MANIM", least=times_manim)
        return
    options = ["-r", f"{WIDTH},{HEIGHT}", "--fps", "60", "--disable_caching"]
    theirs = bench.best(Path(manim).absolute(), *options, HERE / "manim_clip.py", "Lesson")
    yield time_ratio(f"{name} Manim", theirs.seconds, ours, least=times_manim)


def record_stream(bench: Bench) -> list[str]:
    """Keeps the frames and the very stream that ffmpeg was fed, and returns its arguments."""
    arguments, recorder = bench.folder / "arguments.txt", bench.folder / "recorder"
    if not arguments.exists():
        recorder.write_text(
            "#!/bin/sh\n"
            'printf "%s\\n" "$@" > arguments.txt\n'
            f'tee stream.bin | {shlex.quote(FFMPEG)} "$@"\n'
        )
        recorder.chmod(0o755)
        environment = {**os.environ, "CAROM_FFMPEG": str(recorder)}
        bench.run(bench.carom, "render", LESSON, "--frames", "frames", env=environment)
    return arguments.read_text().splitlines()


def png_rows(bench: Bench) -> Iterator[Row]:
    ffmpeg: list[Word] = [FFMPEG, *record_stream(bench)[:-1], "alone.mp4"]
    bench.race(ffmpeg, render_command(bench, "png"), stdin=bench.folder / "stream.bin")
    alone = bench.best(*ffmpeg)
    ours = render(bench, "png").seconds
    yield time_ratio("png pipe: time against ffmpeg alone", ours, alone.seconds, most=1.25)
    yield from against_rivals(bench, "png", 4, 5)


def yuv_rows(bench: Bench) -> Iterator[Row]:
    yield from against_rivals(bench, "yuv", 8, 10)


def sample_frames(bench: Bench, source: str) -> np.ndarray:
    chosen = f"select=not(mod(n\\,{SAMPLED_EVERY})),setpts=N/FRAME_RATE/TB,{TO_RGB}"
    bench.run(FFMPEG, "-i", source, "-vf", chosen, "-f", "rawvideo", "-y", "sample.rgb")
    return np.fromfile(bench.folder / "sample.rgb", np.uint8).reshape(-1, HEIGHT, WIDTH, 3)


def flat_colour_gap(drawn: np.ndarray, first: np.ndarray, second: np.ndarray) -> int:
    """The most by which two videos differ, at the centres of flat squares of what was drawn."""
    squares = sliding_window_view(drawn, (FLAT_SIDE, FLAT_SIDE), axis=(1, 2))
    squares = squares[:, ::FLAT_SIDE, ::FLAT_SIDE]
    flat = (squares.min(axis=(4, 5)) == squares.max(axis=(4, 5))).all(axis=3)
    centres = slice(FLAT_SIDE // 2, -(FLAT_SIDE // 2), FLAT_SIDE)
    gaps = first[:, centres, centres].astype(int) - second[:, centres, centres]
    return int(np.abs(gaps[flat]).max())


def quality_rows(bench: Bench) -> Iterator[Row]:
    record_stream(bench)
    for pipe in PIPES:
        render(bench, pipe)
        inputs = ["-i", f"{pipe}.mp4", "-framerate", "60", "-i", "frames/%06d.png"]
        graph = f"[0:v]{TO_RGB}[video];[video][1:v]psnr"
        printed = bench.run(FFMPEG, *inputs, "-lavfi", graph, "-f", "null", "-").printed
        average, worst = re.findall(r"average:(\S+) min:(\S+)", printed)[-1]
        detail = f"in RGB; worst frame {float(worst):.1f} dB"
        yield Row(f"{pipe} pipe: PSNR against the frames", float(average), "dB", detail, least=40)
        size = (bench.folder / f"{pipe}.mp4").stat().st_size
        yield Row(f"{pipe} pipe: size", size / 1e6, "MB", "", most=3)
    samples = [sample_frames(bench, name) for name in ("frames/%06d.png", "png.mp4", "yuv.mp4")]
    gap = flat_colour_gap(*samples)
    yield Row("yuv pipe: flat colours against png", gap, "/255", "the largest difference", most=2)


def discs_rows(bench: Bench) -> Iterator[Row]:
    printed = bench.run(bench.baselines / "discs").printed
    ours, cairo = (float(number) for number in re.findall(r"([\d.]+) ms", printed)[:2])
    detail = f"{cairo:.3g} ms / {ours:.3g} ms"
    yield Row("2,000 discs: speed against Cairo", cairo / ours, "×", detail, least=4)


def still_rows(bench: Bench) -> Iterator[Row]:
    ours = bench.best(bench.carom, "still", LESSON, "--collision", 1, "-o", "still.png").seconds
    theirs = matplotlib(bench).seconds
    yield time_ratio("still: speed against matplotlib's clip", theirs, ours, least=100)


def golden_rows(bench: Bench) -> Iterator[Row]:
    bench.run(bench.carom, "golden", "update", LESSON)
    seconds = bench.best(bench.carom, "golden", "check", LESSON).seconds
    yield Row("golden check of the lesson", seconds, "s", "360 frames at 1080p", most=1)


def memory_rows(bench: Bench) -> Iterator[Row]:
    usual = render(bench, "png").peak_mib
    yield Row("render: our own memory", usual, "MiB", "", most=100)
    ten_times = ["--set", "video.speed=0.1", "--set", "video.pause=20"]
    long = bench.run(bench.carom, "render", LESSON, *ten_times, "-o", "long.mp4").peak_mib
    detail = f"{long:.1f} MiB / {usual:.1f} MiB"
    yield Row("render: memory, ten times as long", long / usual, "×", detail, most=1.1)
