import json
from pathlib import Path

import pytest

import libblackjack as bj


def read_cases(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def play(case):
    game = bj.Game(
        bj.Rules(**case["rules"]),
        seats=len(case["bets"]),
        bankroll=case["bankrolls"],
        deck=bj.Deck.stacked(case["cards"]),
    )
    game.deal(case["bets"])
    for step in case["steps"]:
        assert game.turn == (step["seat"], step["hand"])
        assert sorted(game.legal_actions) == step["legal"]
        game = bj.Game.load(game.save())
        game.act(step["action"], seat=step["seat"], step=game.step)
    assert game.over
    view = game.view()
    assert case["dealer"] in (None, " ".join(view.dealer.cards))
    assert case["seats"] == [
        {
            "hands": [" ".join(hand.cards) for hand in seat.hands],
            "outcomes": [hand.outcome for hand in seat.hands],
            "net": seat.net,
        }
        for seat in view.seats
    ]
    for opening, seat in zip(case["bankrolls"] or [], view.seats, strict=False):
        assert seat.bankroll == opening + seat.net


@pytest.mark.parametrize(
    "case",
    read_cases(Path(__file__).parents[1] / "data" / "named_rounds.jsonl"),
    ids=lambda case: case["name"],
)
def test_named_round(case):
    play(case)


def test_rounds_under_random_rules(shared):
    cases = read_cases(shared / "cases" / "random.jsonl")
    assert cases
    for case in cases:
        play(case)
