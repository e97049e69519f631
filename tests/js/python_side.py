"""Prints an expression as JSON, for the JavaScript tests to compare with. `given` is on stdin."""

import json
import sys

import libblackjack as bj


def play(game, moves):
    """Each state of a game, as `play` in parity.test.js gives them."""
    states = []
    for _ in range(moves):
        if game.over:
            game.deal(10, side_bets=dict.fromkeys(game.rules.side_bets, 5))
        else:
            game.act(game.legal_actions[game.step % len(game.legal_actions)])
        events = [event.to_dict() for event in game.events()]
        states.append([game.view().to_dict(), events, game.history(), game.save()])
    return states


if __name__ == "__main__":
    json.dump(
        eval(sys.argv[1], {"bj": bj, "play": play, "given": json.load(sys.stdin)}), sys.stdout
    )
