"""Rule sets."""

from __future__ import annotations

import dataclasses
import decimal
import os
from typing import Any, ClassVar, Literal

from . import _checks, _core
from ._cards import Aces
from ._errors import Error
from ._house_policy import PolicyLike, TabledPolicy, policy_text
from ._text_files import read_text


@dataclasses.dataclass(frozen=True, kw_only=True, repr=False)
class Rules:
    """A rule set: immutable, and checked when it is made. docs/rules.md explains each field.

    `str(rules)` is text that `Rules.parse` reads back. Whatever `dealer` was given as, it reads
    as a `HousePolicy` that equals its text.
    """

    decks: int = 6
    penetration: float = 0.75
    burn: int = 0
    dealer: PolicyLike = "s17"
    aces: Aces = "flexible"
    dealer_shows: int = 1
    hole_card: Literal["peek", "peek_ace", "no_peek", "none"] = "peek"
    player_natural: Literal["standard", "unbeatable", "plain"] = "standard"
    dealer_natural: Literal["standard", "plain"] = "standard"
    natural_pays: str = "3:2"
    ties: Literal["push", "dealer"] = "push"
    stand_on_21: bool = True
    double_on: Literal["any", "9-11", "10-11", "none"] = "any"
    double_after_split: bool = True
    max_hands: int = 4
    split_on: Literal["value", "rank"] = "value"
    resplit_aces: bool = False
    hit_split_aces: bool = False
    double_split_aces: bool = False
    surrender: Literal["none", "late", "early"] = "none"
    surrender_to_ace: Literal["same", "none", "late", "early"] = "same"
    insurance: bool = True
    late_natural_takes: Literal["all", "original_and_busted", "busted_plus_one", "original"] = "all"
    charlie: int = 0
    push_22: bool = False
    min_bet: int = 1
    max_bet: int = 10**12

    presets: ClassVar[tuple[str, ...]] = tuple(_core.preset_names())
    """The names that `parse` takes for whole rule sets."""

    _rules: ClassVar[_core.Rules] = _checks.NOT_INITIALISED

    def __post_init__(self) -> None:
        self._adopt(_core.Rules({name: _text(name, getattr(self, name)) for name in _DEFAULTS}))

    @classmethod
    def parse(cls, text: str) -> Rules:
        """Read a preset's name, shorthand and fields, such as "2D H17 6:5 surrender=late"."""
        return wrap_rules(_core.Rules.parse(text), cls)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Rules:
        """As `parse`, from a file in any usual encoding."""
        text = read_text(path)
        if not text.strip():
            raise Error(f"{os.fspath(path)} is empty")
        try:
            return cls.parse(text)
        except Error as error:
            raise Error(f"{os.fspath(path)}: {error}") from None

    def replace(self, **changes: Any) -> Rules:
        """These rules with some fields changed."""
        return dataclasses.replace(self, **changes)

    def to_dict(self) -> dict[str, Any]:
        """Every field, ready for JSON and for `Rules(**fields)`."""
        return {name: getattr(self, name) for name in _DEFAULTS} | {"dealer": str(self.dealer)}

    def _adopt(self, rules: _core.Rules) -> None:
        fields = {name: _value(name, text) for name, text in rules.fields().items()}
        vars(self).update(fields, _rules=rules)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).parse, (str(self),)

    def __str__(self) -> str:
        return self._rules.text()

    def __repr__(self) -> str:
        changed = (f"{k}={v!r}" for k, v in self.to_dict().items() if v != _DEFAULTS[k])
        return f"Rules({', '.join(changed)})"


_DEFAULTS = {field.name: field.default for field in dataclasses.fields(Rules)}


def _text(name: str, value: object) -> str:
    kind = type(_DEFAULTS[name])
    if name == "dealer":
        return policy_text(value)
    if kind is int:
        return str(_checks.integer(value, name))
    if kind is float and not isinstance(value, str):
        # Adding zero turns -0.0 into 0.0.
        return format(decimal.Decimal(repr(_checks.real(value, name) + 0.0)), "f")
    if kind is bool:
        return str(_checks.instance(value, bool, name))
    return _checks.instance(value, str, name)


def _value(name: str, text: str) -> object:
    kind: Any = TabledPolicy if name == "dealer" else type(_DEFAULTS[name])
    return text == "true" if kind is bool else kind(text)


def wrap_rules(rules: _core.Rules, kind: type[Rules] = Rules) -> Rules:
    wrapped = kind.__new__(kind)
    wrapped._adopt(rules)
    return wrapped


def core_rules(rules: Rules | str | None) -> _core.Rules:
    """The engine's rules from `Rules`, their text, or None for the defaults."""
    if isinstance(rules, Rules):
        return rules._rules
    if rules is not None and not isinstance(rules, str):
        raise _checks.wrong_type("rules", 'Rules or text such as "6D H17"', rules)
    return _core.Rules.parse(rules or "")
