"""A two-seat table as a server would run it: JSON in, JSON out, and a restart in mid-round.

The network is left out. `Table.handle` is what a request handler would call.
"""

import json
import tempfile
from pathlib import Path
from typing import Any

import libblackjack as bj


class Table:
    """The server's side. The save holds the shoe, so it never leaves here."""

    def __init__(self, store: Path) -> None:
        self.store = store
        if store.exists():
            self.game = bj.Game.load(store.read_text())
        else:
            # A real table gives no seed, so that nobody can know the cards.
            self.game = bj.Game("vegas-strip", seats=2, bankroll=500, seed=7)

    def deal(self, bets: list[int]) -> str:
        self.game.deal(bets)
        return self._publish()

    def handle(self, seat: int, request: str) -> str:
        """Answer a player. The seat comes from the connection, never from the request."""
        try:
            message = json.loads(request)
            if message["step"] is None:
                raise ValueError("a request must name its step")
            self.game.act(message["action"], seat=seat, step=message["step"])
        except (ValueError, TypeError, KeyError) as refusal:
            return json.dumps({"error": str(refusal)})
        return self._publish()

    def _publish(self) -> str:
        # Renaming means that a crash leaves the old save or the new one, never half of one.
        draft = self.store.with_suffix(".new")
        draft.write_text(self.game.save())
        draft.replace(self.store)
        return json.dumps(self.game.view().to_dict())


def choose(view: dict[str, Any]) -> str:
    """A player's side, which knows only the view."""
    seat, hand = view["turn"]
    low = view["seats"][seat]["hands"][hand]["value"] < 17
    action = "hit" if low and "hit" in view["legal_actions"] else view["legal_actions"][0]
    return json.dumps({"action": action, "step": view["step"]})


def main(store: Path) -> None:
    table = Table(store)
    for number in range(1, 4):
        print(f"Round {number}")
        view = json.loads(table.deal([10, 20]))
        table = Table(store)  # The server restarts, with money on the table.
        while not view["over"]:
            seat, request = view["turn"][0], choose(view)
            print(f"  seat {1 - seat} butts in: {table.handle(1 - seat, request)}")
            view = json.loads(table.handle(seat, request))
            print(f"  seat {seat} sends {request}")
            print(f"  seat {seat} clicks twice: {table.handle(seat, request)}")
        print(f"  dealer: {' '.join(view['dealer']['cards'])}")
        for seat, shown in enumerate(view["seats"]):
            cards = " ".join(shown["hands"][0]["cards"])
            print(f"  seat {seat}: {cards}, net {shown['net']}, bankroll {shown['bankroll']}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder) / "table.txt")
