"""Plays a million rounds from Python, and fails if the memory grows after the first tenth."""

import contextlib
import copy
import pickle
import random
import resource
import sys

import libblackjack as bj

ROUNDS = 1_000_000
ROUNDS_PER_TABLE = 100
MOST_GROWTH_KIB = 1024  # About one byte a round, so no leaked object can hide in it.


def peak_kib():
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak // 1024 if sys.platform == "darwin" else peak


def play(game, chance):
    side_bets = dict.fromkeys(game.rules.side_bets, 5)
    for _ in range(ROUNDS_PER_TABLE):
        game.deal(side_bets=side_bets)
        while not game.over:
            assert not game.hand.busted
            with contextlib.suppress(bj.IllegalAction):
                game.act(chance.choice(list(bj.Action)))
        if chance.random() < 0.1:
            assert game.view().step == game.step
            assert game.events()[-1].kind == bj.EventKind.END
            assert copy.copy(game).seen == game.seen
            assert bj.Round.load(game.history()).net == game.net
    assert pickle.loads(pickle.dumps(game)).save() == game.save()


def main():
    chance = random.Random(1)
    lasting = bj.Game(seed=1)
    tables = ROUNDS // ROUNDS_PER_TABLE
    for table in range(tables):
        if table == tables // 10:
            warm = peak_kib()
        source = {"seed": table} if table % 10 else {"rng": random.Random(table)}
        rules = chance.choice(bj.Rules.presets + bj.Rules.variants)
        fresh = bj.Game(f"{rules} {chance.choice(['', 'buster'])}", owners=[0, 0], **source)
        play(lasting if table % 2 else fresh, chance)
    growth = peak_kib() - warm
    print(f"{ROUNDS} rounds: peak memory was {warm} KiB after a tenth, and grew by {growth} KiB")
    return growth > MOST_GROWTH_KIB


if __name__ == "__main__":
    sys.exit(main())
