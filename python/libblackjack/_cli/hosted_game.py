"""The game that `blackjack play` hosts: its bets, its score and its save file."""

import math
import re
from fractions import Fraction
from pathlib import Path

import libblackjack as bj
from libblackjack._text_files import read_text

from .files import write_whole


class HostedGame:
    """Every change to the game goes through here, so that each one is saved."""

    def __init__(self, game: bj.Game, save: Path | None) -> None:
        self.game = game
        self.save = save
        self.rounds = 0
        self.net = 0
        self.called_off = ""  # why the last round was, if it was
        self.bets = [seat.bet for seat in game.view().seats]
        if not any(self.bets):
            self.bets = [game.default_bet] * game.seats

    @property
    def bankrolls(self) -> list[int | None]:
        return [seat.bankroll for seat in self.game.view().seats]

    def affordable_bets(self) -> list[int]:
        """The bets, each lowered to its bankroll; 0 where that is below the table's minimum."""
        lowest = self.game.rules.min_bet
        pairs = zip(self.bets, self.bankrolls, strict=True)
        bets = [bet if bankroll is None else min(bet, bankroll) for bet, bankroll in pairs]
        return [bet if bet >= lowest else 0 for bet in bets]

    def whole_payout_step(self) -> int:
        """The bets that no payout rounds down are the multiples of this."""
        rules = self.game.rules
        natural = Fraction(rules.natural_pays.replace(":", "/")).denominator
        surrender = rules.surrender != "none" or rules.surrender_to_ace in ("late", "early")
        return math.lcm(1 if rules.player_natural == "plain" else natural, 2 if surrender else 1)

    def set_bets(self, amounts: list[int], *, must_afford: bool = True) -> None:
        """Bet these from the next round on, if the table would take them."""
        bets = for_each_seat(amounts, self.game.seats, "bet")
        try:
            bj.Round(self.game.rules).deal(bets, bankroll=self.bankrolls if must_afford else None)
        except bj.Error as error:
            # The library counts seats from 0, and players from 1.
            cause = re.sub(r"^seat (\d)", lambda seat: f"seat {int(seat[1]) + 1}", str(error))
            raise bj.Error(cause) from error
        self.bets = bets

    def deal(self) -> None:
        self.called_off = ""
        self.game.deal(self.affordable_bets())
        self._record()

    def act(self, action: bj.Action) -> None:
        """Play a legal action. If the cards cannot finish it, call the round off."""
        try:
            self.game.act(action)
        except bj.IllegalAction:
            raise
        except bj.Error as error:
            self.game.cancel()
            self.called_off = str(error)
        self._record()

    def refill(self, amount: int) -> None:
        """Bring every bankroll that is below `amount` up to it."""
        for seat, bankroll in enumerate(self.bankrolls):
            if bankroll is not None and bankroll < amount:
                self.game.deposit(seat, amount - bankroll)
        self._write()

    def _record(self) -> None:
        if self.game.over:
            self.rounds += 1
            self.net += self.game.net
        self._write()

    def _write(self) -> None:
        if self.save:
            write_whole(self.save, self.game.save().encode(), private=True)


def for_each_seat(amounts: list[int], seats: int, name: str) -> list[int]:
    if len(amounts) not in (1, seats):
        each = f", or one for each of the {seats} seats" * (seats > 1)
        raise bj.Error(f"give one {name}{each}, not {len(amounts)} (a comma parts two amounts)")
    return amounts * (seats // len(amounts))


def resume(path: Path, rules: bj.Rules | None, seats: int | None, seed: int | None) -> bj.Game:
    """The saved game, unless an option that was given says otherwise than it does."""
    text = read_text(path)
    try:
        game = bj.Game.load(text)
    except bj.Error as error:
        raise bj.Error(f"{path}: {error}") from error
    way_out = "leave the option out to resume, or save to another file"
    if rules is not None and rules != game.rules:
        raise bj.Error(f"--rules differs from the rules in {path} ({game.rules}); {way_out}")
    if seats is not None and seats != game.seats:
        raise bj.Error(f"--seats differs from the {game.seats} in {path}; {way_out}")
    if seed is not None and _key(game) != _key(bj.Game(seed=seed)):
        raise bj.Error(f"--seed is not the seed of the game in {path}; {way_out}")
    return game


def _key(game: bj.Game) -> list[str]:
    """The key of the generator: a save's `rng` line without the position at its end."""
    return next(line for line in game.save().splitlines() if line.startswith("rng ")).split()[:-1]
