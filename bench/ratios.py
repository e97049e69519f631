"""Runs the Google Benchmark program that it is given, and prints the ratios from that one run."""

import json
import subprocess
import sys

# Eric Farmer's analyzer takes as long for six decks as the yardstick does for this many rounds.
FARMER_IN_YARDSTICK_ROUNDS = 3_500_000


def best_rates(program: str) -> dict[str, float]:
    """Items a second of CPU time: the best of several turns, taken in a random order."""
    flags = [
        "--benchmark_format=json",
        "--benchmark_repetitions=9",
        "--benchmark_enable_random_interleaving=true",
    ]
    report = subprocess.run([program, *flags], check=True, capture_output=True, text=True).stdout
    rates: dict[str, float] = {}
    for run in json.loads(report)["benchmarks"]:
        if run["run_type"] == "iteration":
            rates[run["name"]] = max(rates.get(run["name"], 0), run["items_per_second"])
    return rates


def main() -> None:
    rates = best_rates(sys.argv[1])
    yardstick = rates["yardstick"]
    print(f"yardstick: {yardstick / 1e6:.1f} million rounds a second")
    print(
        f"Game: {rates['game'] / 1e6:.1f} million rounds a second, "
        f"{rates['game'] / yardstick:.2f} times the yardstick (target: at least 0.4)"
    )
    cost = rates["game"] / rates["c_api"]
    print(f"C API: a round costs {cost:.2f} times one through C++ (target: at most 1.5)")
    for name in ("six_decks", "one_deck", "104_cards"):
        print(f"Analyzer, {name.replace('_', ' ')}: {1000 / rates[f'analyzer_{name}']:.1f} ms")
    faster = rates["analyzer_six_decks"] * FARMER_IN_YARDSTICK_ROUNDS / yardstick
    print(f"Analyzer, six decks: {faster:.1f} times Farmer's baseline (target: at least 10)")


if __name__ == "__main__":
    main()
