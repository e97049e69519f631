"""A table: rounds dealt from a deck, with bankrolls, events and saved games."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from . import _checks, _core
from ._cards import CARDS, Card, Hand, wrap_hand
from ._deck import Deck
from ._enums import ACTION_SETS, Action
from ._errors import Error
from ._rng import Rng, Words, words_of
from ._rules import Rules, core_rules, wrap_rules
from ._views import Event, View, read_events, read_view


class Game:
    """A blackjack table for one to seven seats.

    `bankroll` is one whole number for every seat, one for each, or None for no limit. Give at most
    one of `seed` (0 to 2**64 - 1), `rng` (a `random.Random` or a NumPy `Generator`) and `deck`, of
    which the game takes a copy. With none, the operating system seeds the shuffles.

    A refused call raises `Error` and changes nothing. `copy.copy` shares an injected `rng`;
    `copy.deepcopy` and `pickle` copy it.
    """

    _game: _core.Game = _checks.NOT_INITIALISED
    _words: Words | None = None

    def __init__(
        self,
        rules: Rules | str | None = None,
        *,
        seats: int = 1,
        bankroll: int | Iterable[int | None] | None = None,
        seed: int | None = None,
        rng: Rng | None = None,
        deck: Deck | None = None,
    ) -> None:
        words = words_of(rng)
        cards = None if deck is None else _checks.instance(deck, Deck, "deck")._deck
        if rules is None and cards is not None and not cards.is_stacked():
            rules = Rules(decks=cards.decks())
        self._game = _core.Game(core_rules(rules), seats, bankroll, seed, words, cards)
        self._words = words if deck is None else deck._words

    @classmethod
    def load(cls, text: str, *, rng: Rng | None = None) -> Game:
        """Resume what `save` wrote. A game that had an injected `rng` needs it again."""
        game = cls.__new__(cls)
        game.__setstate__({"_game": text, "_words": words_of(rng)})
        return game

    def save(self) -> str:
        """The whole game as text. It holds the shoe and the hole card: keep it from players."""
        return self._game.save()

    def deal(self, bets: int | Iterable[int] | None = None, *, step: int | None = None) -> None:
        """Start a round with one bet for every seat (`default_bet`), or one for each; 0 sits out.

        With `step`, raise `IllegalAction` unless the game is still at that step.
        """
        self._game.deal(bets, step)

    def act(
        self, action: Action | str, *, seat: int | None = None, step: int | None = None
    ) -> None:
        """Play the decision at hand, and deal on to the next one.

        Raises `IllegalAction` if the rules forbid it, or for a wrong `seat` or a stale `step`.
        """
        self._game.act(action, seat, step)

    def hit(self) -> None:
        """Take a card."""
        self.act(Action.HIT)

    def stand(self) -> None:
        """End the hand."""
        self.act(Action.STAND)

    def double(self) -> None:
        """Stake the bet again for exactly one more card."""
        self.act(Action.DOUBLE)

    def split(self) -> None:
        """Stake the bet again, and play a pair as two hands."""
        self.act(Action.SPLIT)

    def surrender(self) -> None:
        """Give the hand up for half the bet."""
        self.act(Action.SURRENDER)

    def insure(self) -> None:
        """Stake half the bet, at 2:1, that the dealer has a natural."""
        self.act(Action.INSURE)

    def decline(self) -> None:
        """Turn down insurance or early surrender."""
        self.act(Action.DECLINE)

    def cancel(self, *, step: int | None = None) -> None:
        """Call the round off: every stake comes back, and face-down cards stay unseen."""
        self._game.cancel(step)

    def shuffle(self) -> None:
        """Clear the table and shuffle a shoe now. Only between rounds."""
        self._game.shuffle()

    def deposit(self, seat: int, amount: int, *, step: int | None = None) -> None:
        """Add to a seat's bankroll. Only between rounds."""
        self._game.deposit(seat, amount, step)

    def withdraw(self, seat: int, amount: int, *, step: int | None = None) -> None:
        """Take from a seat's bankroll. Only between rounds."""
        self._game.withdraw(seat, amount, step)

    @property
    def rules(self) -> Rules:
        """The rule set."""
        return wrap_rules(self._game.rules())

    @property
    def seats(self) -> int:
        """How many seats the table has."""
        return self._game.seats()

    @property
    def default_bet(self) -> int:
        """10, on which 3:2, 6:5 and surrender come out whole, or the nearest limit."""
        return self._game.default_bet()

    @property
    def step(self) -> int:
        """Goes up with every change. It never restarts, and survives a save."""
        return self._game.step()

    @property
    def over(self) -> bool:
        """True between rounds, and before the first."""
        return self._game.over()

    @property
    def turn(self) -> tuple[int, int] | None:
        """The (seat, hand) whose decision it is, or None."""
        return self._game.turn()

    @property
    def legal_actions(self) -> list[Action]:
        """What may be played now, in a fixed order that starts with `stand` or `decline`."""
        return [*ACTION_SETS[self._game.legal_actions()]]

    @property
    def hand(self) -> Hand:
        """A copy of the hand whose turn it is; after a round, of the last one played."""
        return wrap_hand(self._game.hand())

    @property
    def up_card(self) -> Card | None:
        """The dealer's first card, once it is face up."""
        index = self._game.up_card()
        return None if index is None else CARDS[index]

    @property
    def net(self) -> int:
        """What all the seats together gained in the round. 0 until it is settled."""
        return self._game.net()

    @property
    def shuffle_due(self) -> bool:
        """Whether the table is between rounds and the next deal will shuffle first."""
        return self._game.shuffle_due()

    @property
    def seen(self) -> list[Card]:
        """The cards shown since the shuffle, sorted; with an infinite deck, those of this round."""
        return [CARDS[index] for index in self._game.seen()]

    @property
    def cards_left(self) -> int | None:
        """The cards left in a shoe. None for an infinite or a stacked deck."""
        return self.view().cards_left

    def bankroll(self, seat: int = 0) -> int | None:
        """A seat's money that is not on the table, or None if it has no limit."""
        if not 0 <= _checks.integer(seat, "seat") < self.seats:
            raise Error(f"there is no such seat: they go from 0 to {self.seats - 1}")
        return self.view().seats[seat].bankroll

    def view(self) -> View:
        """Everything that a front end shows, and nothing hidden."""
        return read_view(self._game.view())

    def events(self) -> list[Event]:
        """What happened in this round so far, in order, starting with any shuffle before it."""
        return read_events(self._game.events())

    def __copy__(self) -> Game:
        twin = type(self).__new__(type(self))
        vars(twin).update(vars(self), _game=self._game.copy())
        return twin

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_game": self.save()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _game=_core.Game.load(state["_game"], state.get("_words")))

    def __repr__(self) -> str:
        return f"<Game {str(self.rules)!r} seats={self.seats} step={self.step} turn={self.turn}>"


def wrap_game(game: _core.Game) -> Game:
    wrapped = Game.__new__(Game)
    wrapped._game = game
    return wrapped
