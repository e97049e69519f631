"""What is on the table, built up one event at a time so that a round can be watched."""

from dataclasses import dataclass, field

import libblackjack as bj

# For each outcome: its column in the score, its word on the hand, and its sentence.
OUTCOMES = {
    bj.Outcome.WIN: ("Won", "Win", "You win"),
    bj.Outcome.NATURAL: ("Won", "Blackjack", "Blackjack! You win"),
    bj.Outcome.CHARLIE: ("Won", "Charlie", "Charlie! You win"),
    bj.Outcome.LOSE: ("Lost", "Lose", "Dealer wins"),
    bj.Outcome.BUST: ("Lost", "Bust", "Bust. Dealer wins"),
    bj.Outcome.SURRENDER: ("Lost", "Surrender", "You surrender"),
    bj.Outcome.PUSH: ("Pushed", "Push", "Push"),
}


@dataclass(eq=False)
class Piece:
    """One card on the table. It stays the same piece when it is moved or turned over."""

    card: bj.Card | None


@dataclass
class Pile:
    pieces: list[Piece] = field(default_factory=list)
    total: str = ""
    stake: int = 0
    outcome: bj.Outcome | None = None


@dataclass
class Scene:
    bankroll: int = 0
    dealer: Pile = field(default_factory=Pile)
    hands: list[Pile] = field(default_factory=list)
    active: int | None = None
    insurance: int = 0
    message: str = ""
    net: int | None = None
    score: dict[str, int] = field(default_factory=lambda: {"Won": 0, "Lost": 0, "Pushed": 0})

    def apply(self, event: bj.Event) -> None:
        hand = event.hand or 0
        match event.kind:
            case "shuffle":
                self.message = "Shuffling"
            case "bet":
                self.hands, self.bankroll = [Pile(stake=event.amount)], event.bankroll or 0
            case "card":
                pile = self.dealer if event.seat is None else self.hands[hand]
                pile.pieces.append(Piece(event.card))
                pile.total, self.message = _total(event) or pile.total, ""
            case "reveal":
                next(piece for piece in self.dealer.pieces if not piece.card).card = event.card
                self.dealer.total, self.active = _total(event), None
            case "move":
                old = self.hands[hand - 1]
                self.hands.insert(hand, Pile([old.pieces.pop()], _total(event), old.stake))
                old.total = _total(event)
            case "offer":
                self.active = hand
            case "action":
                self.bankroll -= event.amount
                if event.action == "insure":
                    self.insurance = event.amount
                elif event.action == "double":
                    self.hands[hand].stake += event.amount
            case "payment" if event.outcome:
                self.hands[hand].outcome, self.active = event.outcome, None
                self.score[OUTCOMES[event.outcome][0]] += 1

    def clear(self) -> None:
        self.dealer, self.hands, self.insurance, self.message, self.net = Pile(), [], 0, "", None

    def settle(self, view: bj.View) -> None:
        """Put the result of a finished round in words."""
        seat = view.seats[0]
        self.bankroll, self.net = seat.bankroll or 0, seat.net
        outcomes = {hand.outcome for hand in seat.hands if hand.outcome}
        if len(outcomes) == 1 and not seat.insurance:
            self.message = OUTCOMES[outcomes.pop()][2]
        else:
            self.message = (
                "You win" if seat.net > 0 else "You lose" if seat.net else "You break even"
            )
        if view.dealer.natural:
            self.message = f"Dealer has blackjack. {self.message}"
        elif view.dealer.busted and any(hand.outcome == "win" for hand in seat.hands):
            self.message = f"Dealer busts. {self.message}"
        elif all(h.outcome == "lose" and h.value == view.dealer.value for h in seat.hands):
            self.message = "Dealer wins the tie"


def _total(event: bj.Event) -> str:
    if event.card is None:
        return ""
    return f"Soft {event.value}" if event.soft and event.value < 21 else str(event.value)
