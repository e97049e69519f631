"""`blackjack rules`."""

import click
from rich.text import Text

import libblackjack as bj

from .options import json_option, read_rules, rules_option
from .rule_words import explain
from .terminal import Screen, print_json


@click.command()
@click.argument("words", nargs=-1)
@rules_option
@json_option
def rules(words: tuple[str, ...], rules: bj.Rules | None, as_json: bool) -> None:
    """Explain a rule set in plain words, and list the presets.

    WORDS are another way to give --rules.
    """
    if words and rules:
        raise click.UsageError("give the rules once: as words, or with --rules")
    rules = rules or read_rules(" ".join(words))
    if as_json:
        print_json(rules.to_dict())
        return
    fields, defaults = rules.to_dict(), bj.Rules().to_dict()
    rows = []
    for field, sentence in explain(rules).items():
        value = fields[field]
        setting = f"{field}={str(value).lower()}"
        changed = value != defaults[field]
        rows.append((Text(setting, "cyan" if changed else "dim"), Text(sentence, "bold" * changed)))
    screen = Screen()
    screen.heading(rules)
    screen.columns(rows, align="<<", head=False)
    screen.say("\n", ("Presets", "bold"), "\n")
    presets = [(Text(name, "cyan"), str(bj.Rules.parse(name))) for name in bj.Rules.presets]
    screen.columns(presets, align="<<", head=False)
