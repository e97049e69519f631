"""Runs today's Google Benchmark program and release 1.0's in turns, and prints the ratios.

Usage: ratios.py PROGRAM RELEASE_PROGRAM RELEASE_SOURCE
"""

import json
import os
import re
import resource
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
TURNS = 7

# Eric Farmer's analyzer took this many times as long as release 1.0's, side by side on six decks.
FARMER_OVER_RELEASE = 12.3

# At most so many times as long as six decks with H17.
ANALYZER_TARGETS = {"spanish_21": 10, "free_bet": 5, "switch": 60, "side_bet": 1}


def keep_best_rates(program: str, rates: dict[str, float]) -> None:
    """Items a second of CPU time."""
    command = [program, "--benchmark_format=json", "--benchmark_min_time=0.2"]
    report = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    for run in json.loads(report)["benchmarks"]:
        rates[run["name"]] = max(rates.get(run["name"], 0), run["items_per_second"])


def seconds_to_compile(source: Path) -> float:
    """The CPU time of the README's C++ program, with the headers in this checkout."""
    program = re.findall(r"```cpp\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)[0]
    command = ["c++", "-std=c++20", "-O2", f"-I{source / 'include'}", "-xc++", "-c", "-"]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([*command, "-o", os.devnull], input=program, text=True, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def print_engine(rates: dict[str, float], release: dict[str, float]) -> None:
    game, yardstick = rates["game"], rates["yardstick"]
    print(f"yardstick: {yardstick / 1e6:.1f} million rounds a second")
    print(
        f"Game: {game / 1e6:.1f} million rounds a second, {game / yardstick:.2f} times the "
        f"yardstick, {game / release['game']:.2f} times release 1.0 (target: at least 0.8)"
    )
    cost = game / rates["c_api"]
    print(f"C API: a round costs {cost:.2f} times one through C++ (target: at most 1.5)")


def print_analyzer(rates: dict[str, float], release: dict[str, float]) -> None:
    for shoe in ("six_decks", "one_deck", "104_cards"):
        rate = rates[f"analyzer_{shoe}"]
        ratio = rate / release[f"analyzer_{shoe}"]
        print(f"Analyzer, {shoe}: {1000 / rate:.1f} ms, {ratio:.2f} times as fast as release 1.0")
        if shoe == "six_decks":
            print(f"  so {ratio * FARMER_OVER_RELEASE:.1f} times Farmer's (target: at least 10)")
    for game, target in ANALYZER_TARGETS.items():
        rate = rates[f"analyzer_{game}"]
        print(
            f"Analyzer, {game}: {1000 / rate:.1f} ms, {rates['analyzer_h17'] / rate:.2f} times "
            f"as long as 6D H17 (target: at most {target})"
        )


def main() -> None:
    program, release_program, release_source = sys.argv[1:]
    rates: dict[str, float] = {}
    release: dict[str, float] = {}
    for _ in range(TURNS):
        keep_best_rates(program, rates)
        keep_best_rates(release_program, release)
    print_engine(rates, release)
    print_analyzer(rates, release)

    turns = [(seconds_to_compile(ROOT), seconds_to_compile(Path(release_source))) for _ in range(3)]
    today, then = map(min, zip(*turns, strict=True))
    print(
        f"Compiling the README's program: {today:.1f} s, {today / then:.2f} times "
        f"release 1.0's {then:.1f} s (target: at most 1)"
    )


if __name__ == "__main__":
    main()
