"""Runs a target of python_checks.py under Atheris.

python python_text.py --target=NAME --seeds=FOLDER [libFuzzer's arguments] FOLDER
"""

import argparse
import functools
import random
import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["libblackjack"]):
    import libblackjack._chart_reader
    import libblackjack._index_reader  # noqa: F401
    from python_checks import TARGETS, accepts, with_a_notable_word


def mutate(data, most, seed):
    chance = random.Random(seed)
    if chance.random() < 0.5:
        return atheris.Mutate(data, most)
    return with_a_notable_word(data, chance)[:most]


def main():
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--target", choices=TARGETS, required=True)
    parser.add_argument("--seeds", type=Path, required=True)
    options, rest = parser.parse_known_args()
    check, seeds = TARGETS[options.target]
    options.seeds.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds()):
        (options.seeds / f"seed-{number}").write_bytes(seed.encode())
    atheris.Setup([sys.argv[0], *rest], functools.partial(accepts, check), custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
