"""`blackjack rules`."""

import click
from rich.text import Text

import libblackjack as bj

from .options import json_option, rules_words_or_option
from .terminal import Screen, print_json


@click.command()
@rules_words_or_option
@json_option
def rules(rules: bj.Rules | None, as_json: bool) -> None:
    """Explain a rule set in plain words, and list the presets."""
    rules = rules or bj.Rules()
    if as_json:
        print_json(rules.to_dict())
        return
    fields, defaults = rules.to_dict(), bj.Rules().to_dict()
    rows = []
    for field, sentence in rules.explain().items():
        value = fields[field]
        setting = f"{field}={str(value).lower()}"
        changed = value != defaults[field]
        rows.append((Text(setting, "cyan" if changed else "dim"), Text(sentence, "bold" * changed)))
    screen = Screen()
    screen.heading(rules, whole_shoes=True)
    screen.columns(rows, align="<<", head=False)
    screen.say("\n", ("Presets", "bold"), "\n")
    presets = [(Text(name, "cyan"), str(bj.Rules.parse(name))) for name in bj.Rules.presets]
    screen.columns(presets, align="<<", head=False)
