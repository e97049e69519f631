"""A shoe that a player can check: `python commit_and_reveal.py | python verify_shuffle.py`."""

import hashlib
import hmac
import json
import secrets
import sys

import libblackjack as bj


def dealt(game: bj.Game) -> list[str | None]:
    """The round's cards in the order of the deal. A player makes this list from the events."""
    events = game.events()
    turned_over = (event.card for event in events if event.kind == "reveal")
    return [event.card or next(turned_over, None) for event in events if event.kind == "card"]


def main(player_seed: str) -> None:
    # 1. The server binds itself to a seed, by publishing its hash before it hears the player's.
    server_seed = secrets.token_bytes(32)
    commitment = hashlib.sha256(server_seed).hexdigest()

    # 2. The player's seed is mixed in, so the server could not have picked a shoe that suits it.
    game = bj.Game("vegas-strip")
    game.shuffle(key=hmac.digest(server_seed, player_seed.encode(), "sha256"))

    cards: list[str | None] = []
    while not game.shuffle_due:
        game.deal()
        while not game.over:
            game.act(game.legal_actions[0])
        cards += dealt(game)

    # 3. The seed is revealed only now that the shoe is retired. The next shoe needs a new key.
    record = {"commitment": commitment, "player_seed": player_seed, "cards": cards}
    shoe = {"decks": game.rules.decks, "burn": game.rules.burn}
    print(json.dumps(record | shoe | {"server_seed": server_seed.hex()}))


if __name__ == "__main__":
    main(sys.argv[1] if sys.argv[1:] else "any words that the player likes")
