"""Who makes the decisions in `blackjack play`: a person, chance, or basic strategy."""

from __future__ import annotations

import random
from typing import Protocol

from rich.text import Text

import libblackjack as bj

from .coach import show_count
from .hosted_game import HostedGame
from .keyboard import Lines
from .options import read_amounts
from .table_text import seat_name, show_table
from .terminal import Screen, printable

_KEYS = {
    bj.Action.HIT: "h",
    bj.Action.STAND: "s",
    bj.Action.DOUBLE: "d",
    bj.Action.SPLIT: "p",
    bj.Action.SURRENDER: "r",
    bj.Action.INSURE: "i",
    bj.Action.DECLINE: "n",
}
_ACTIONS = {word: action for action, key in _KEYS.items() for word in (key, str(action))}
_QUIT = ("q", "quit", "exit")


class Player(Protocol):
    def place_bets(self, hosted: HostedGame) -> bool:
        """Settle on the bets of the next round. False leaves the table."""

    def choose(self, game: bj.Game) -> bj.Action | None:
        """One of the legal actions. None leaves the table."""


class Machine:
    """Plays by chance or by a chart, and says what it does."""

    def __init__(self, screen: Screen, strategy: bj.Strategy | None, seed: int | None) -> None:
        self.screen = screen
        self.strategy = strategy
        self.seed = seed

    def place_bets(self, hosted: HostedGame) -> bool:
        if any(hosted.affordable_bets()):
            return True
        self.screen.say("The bankroll cannot cover another bet.")
        return False

    def choose(self, game: bj.Game) -> bj.Action:
        if self.strategy:
            action = self.strategy.action(game)
        else:
            # Seeded by the step, so that a resumed game goes on as it would have.
            chance = random.Random(None if self.seed is None else f"{self.seed} {game.step}")
            action = game.legal_actions[int(chance.random() * len(game.legal_actions))]
        seat = f"Seat {game.turn[0] + 1}: " if game.turn and game.seats > 1 else ""
        self.screen.say((f"  {seat}{action} on {game.hand.value}", "dim"))
        return action


class Person:
    """Asks at the keyboard until the answer is one that the table takes."""

    def __init__(
        self, screen: Screen, keyboard: Lines, new_bankroll: int, count: bj.Count | None
    ) -> None:
        self.screen = screen
        self.keyboard = keyboard
        self.new_bankroll = new_bankroll
        self.count = count

    def place_bets(self, hosted: HostedGame) -> bool:
        if not any(hosted.affordable_bets()):
            amount = max(self.new_bankroll, *hosted.bets)
            if not self._wants_new_bankroll(hosted.game, amount):
                return False
            hosted.refill(amount)
        while True:
            bets = " ".join(map(str, hosted.affordable_bets()))
            choices = {"Enter": f"bet {bets}", "0-9": "another bet"}
            answer = self._ask(hosted.game, "", choices, numbers=True)
            if answer in _QUIT:
                return False
            if answer in ("n", "no"):  # Most often meant for an insurance that was not offered.
                self._object("nothing is on offer; q quits")
                continue
            if answer in ("", "deal", "y", "yes"):
                return True
            try:
                hosted.set_bets(read_amounts(answer))
            except bj.Error as error:
                self._object(str(error))
            else:
                return True

    def choose(self, game: bj.Game) -> bj.Action | None:
        show_table(self.screen, game, compact=False)
        legal = game.legal_actions
        choices = {key: str(action) for action, key in _KEYS.items() if action in legal}
        actions, question = _ACTIONS, ""
        if legal[0] is bj.Action.DECLINE:
            actions = _ACTIONS | {"y": legal[1], "yes": legal[1], "no": legal[0]}
            question = "Insurance? " if legal[1] is bj.Action.INSURE else "Surrender early? "
        if game.turn and game.seats > 1:
            question = f"{seat_name(game.view(), game.turn[0])}: {question}"
        while True:
            answer = self._ask(game, question, choices | {"?": "hint"})
            if answer in _QUIT:
                return None
            if answer in ("?", "hint"):
                self._hint(game)
            elif answer in actions and actions[answer] in legal:
                return actions[answer]
            elif answer in actions:
                try:
                    game.act(actions[answer])  # For the reason: a refused call changes nothing.
                except bj.IllegalAction as error:
                    self._object(str(error))
            elif answer:
                self._object(f"{answer!r} is not one of the choices")

    def _wants_new_bankroll(self, game: bj.Game, amount: int) -> bool:
        while True:
            answer = self._ask(game, "Out of money. ", {"Enter": f"take a new {amount:,}"})
            if answer in (*_QUIT, "", "y", "yes"):
                return answer in ("", "y", "yes")

    def _hint(self, game: bj.Game) -> None:
        advice = bj.advise(game)
        ranked = sorted(advice.items(), key=lambda item: -item[1])
        values = ", ".join(f"{action} {value:+.3f}" for action, value in ranked)
        self.screen.say("Hint: ", (str(advice.best), "bold green"), f" (per unit bet: {values})")
        if not advice.exact:
            self.screen.say((f"Approximate: {advice.note}", "dim"))

    def _ask(
        self, game: bj.Game, question: str, choices: dict[str, str], *, numbers: bool = False
    ) -> str:
        """The first answer that is not a request for the count."""
        choices = choices | ({"c": "count"} if self.count else {}) | {"q": "quit"}
        keys = [Text.assemble((f"[{key}]", "cyan"), f" {name}  ") for key, name in choices.items()]
        while True:
            self.screen.say((question, "bold"), *keys, "> ", end="")
            answer = self.keyboard.answer(numbers=numbers)
            if not self.count or answer not in ("c", "count"):
                return answer
            show_count(self.screen, self.count, game)

    def _object(self, message: str) -> None:
        self.screen.say((printable(message), "yellow"))
