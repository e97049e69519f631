"""Rules as people write them."""

import copy
import csv
import pickle
import warnings

import pytest

import libblackjack as bj
from cli_runs import run

SPELLINGS = [
    ("6D, H17, DA2, DAS, LS, RSA, 4.5/6", "6D H17 LS RSA 75%"),
    ("8 deck s17 dbl any nrsa 3 to 2", "8D"),
    ("8 decks, late surrender, cuts off 1.5 decks", "8D LS 81.25%"),
    ("8 decks cut off 2", "8D 75%"),
    ("DD, 1 deck cut off", "2D 50%"),
    ("cut 26 cards SD", "1D 50%"),
    ("6.5/8", "8D 81.25%"),
    ("3 of 6 decks dealt", "50%"),
    ("8 deck penetration ~80 %", "8D 80%"),
    ("DD 1/2", "2D 50%"),
    ("pen=.8", "80%"),
    ("6/5", "6:5"),
    ("BJ pays 6 : 5.", "6:5"),
    ("h17,ds,ls,rsa,nm", "H17 LS RSA"),
    ("2D/H-17/(NDAS)", "2D H17 NDAS"),
    ("2DH17NDAS", "2D H17 NDAS"),
    ("H17 - no DAS - no RSA", "H17 NDAS"),
    ("vegas-strip NLS NRSA NHSA", "burn=1"),
    ("Vegas Strip, no surrender or RSA", "burn=1"),
    ("Double deck pitch game. Dealer must hit soft 17. No DAS.", "2D H17 NDAS"),
    ("Double on 9, 10 or 11 only", "D9"),
    ("D10/11", "D10"),
    ("double after splitting is not allowed", "NDAS"),
    ("Decks: 8\r\nSoft 17: Hit\r\nDAS: No\r\nSurrender: Yes", "8D H17 NDAS LS"),
    ("DAS: no RSA: no LS: yes", "NDAS LS"),
    ("\N{BULLET} eight decks\n\N{BULLET} split up to 3 hands", "8D SP3"),
    ("early surrender against ten, late surrender", "ES10 LS"),
    ("European no hole card", "ENHC"),
    ("dealer does not peek", "hole_card=no_peek"),
    ("dealer wins ties", "ties=dealer"),
    ("(dealer-wins-ties)", "dealer-wins-ties"),
    ("infinite deck, five card charlie", "decks=0 charlie=5"),
    ("insurance=no max_hands: 3", "insurance=false SP3"),
    ("$25\N{EN DASH}$5,000", "min_bet=25 max_bet=5000"),
    ("$10 min, $1,000 max", "min_bet=10 max_bet=1000"),
    ("Spanish 21, Perfect Pairs side bet", "spanish-21 perfect-pairs"),
    ("-8 decks\n-H17\n-LS", "8D H17 LS"),
    ("6D/no DAS/RSA", "NDAS RSA"),
    ("hole card: no", "hole_card=none"),
    ("dealer doesn\N{RIGHT SINGLE QUOTATION MARK}t peek", "hole_card=no_peek"),
    ("dealer peeks on aces and tens, must draw to 16 and stand on all 17s", "S17"),
    ("split up to 2 times, RSA", "SP3 RSA"),
    ("ES10, LS vs A", "ES10 LS"),
    ("early surrender except against an ace", "ES10"),
    ("double on 10, 11 only, even money blackjack, shuffle at 60%", "D10 1:1 60%"),
    ("Surrender\tNo\tDAS\tYes", "NS"),
    ("DAS yes RSA no LS yes", "LS"),
    ("H17 DAS but no RSA, surrender: N/A", "H17"),
    ("hits soft 17 and surrender is not allowed", "H17"),
    ("BJ pays 3:2, 2:1 insurance", "3:2"),
    ("dealer peeks, OBO", "late_natural_takes=original"),
    ("OBO, dealer checks for blackjack on an ace or 10", "late_natural_takes=original"),
    ("DD, cuts off 1/2 deck", "2D 75%"),
    ("6D, 3/4 of a deck cut off", "87.5%"),
    ("8D cut 1 1/2 decks", "8D 81.25%"),
    ("8D, cuts off one and a half decks", "8D 81.25%"),
    ("20% cut off", "80%"),
    ("80% deck penetration", "80%"),
    ("hits soft 17, stands on hard 17", "H17"),
    ("stands on hard 17, stands on soft 17", "S17"),
    ("DD, no DD after split, D9,10,11", "2D NDAS D9"),
    ("vegas-strip, aces may not be resplit, split any pair, 2 splits", "vegas-strip NRSA SP3"),
    ("surrender except against an ace", "LS surrender_to_ace=none"),
    ("LS, no surrender after split", "LS"),
    ("6-5 payoffs, even money offered, $10-$5K", "6:5 even_money=true min_bet=10 max_bet=5000"),
    # Words of 1.0 that a longer phrase must not swallow.
    ("ES 10%", "surrender=early penetration=0.1"),
    ("ES 10 decks", "surrender=early decks=10"),
    ("D10 11D", "double_on=10-11 decks=11"),
    ("D9 10:10", "double_on=9-11 natural_pays=1:1"),
    ("8, decks", "decks=8"),
]


@pytest.mark.parametrize(("typed", "means"), SPELLINGS)
def test_a_spelling_means_what_its_writer_meant(typed, means):
    assert bj.Rules.parse(typed) == bj.Rules.parse(means)


def test_the_collected_spellings(shared):
    with (shared / "inputs" / "rule_spellings.csv").open() as file:
        for row in csv.DictReader(file):
            if row["means"]:
                assert bj.Rules.parse(row["typed"]) == bj.Rules.parse(row["means"]), row
            else:
                with pytest.raises(bj.Error):
                    bj.Rules.parse(row["typed"])


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("d8", "not played"),
        ("rs3", "hands or splits"),
        ("6D H17 2 decks", "two values for decks"),
        ("8D 4.5/6", "two values for decks"),
        ("LS NLS", "two values for surrender"),
        ("80% cut 1", "two values for penetration"),
        ("SD cut 1.5", "does not fit"),
        ("pen 1.5", "dealt or decks cut off"),
        ("Surrender: no DAS", "two ways"),
        ("no DAS/RSA", "two ways"),
        ("6D -LS", 'unknown rule "-LS"'),
        ("6D H17 -LS", 'unknown rule "-LS"'),
        ("DAS no RSA no LS yes", "two ways"),
        ("RSA and LS not allowed", "may also deny the rule before it"),
        ("dealer peeks, ENHC", "two values for hole_card"),
        ("cut 1.5/6", "as one number"),
        ("2D cut 1-2 decks", "as one number"),
        ("cut 1/0 deck", "does not fit"),
        ("resplit up to 3 times", "hands or splits"),
        ("no splitting aces", "not played"),
        ("6D with 7 spots", 'unknown rule "7" in "6D with 7 spots"'),
        ("4/6/8 decks", "more than one number of decks"),
        ("6 or 8 decks", "more than one number of decks"),
        ("6D \N{BULLET} foo bar", 'unknown rule "foo" in "foo bar"'),
        ("6/8 decks", "more than one number of decks"),
        ("6D/H17/XYZ/DAS", 'unknown rule "XYZ"'),
        ("no, DAS", 'unknown rule "no"'),
        ("no 8D", 'unknown rule "no"'),
        ("-2 decks", "unknown rule"),
        ("house edge 0.5%", "no rule"),
        ("1:12 spread", "no rule"),
        ("./h17", "unknown rule"),
        ("the rules", "unknown rule"),
    ],
)
def test_what_is_unplayed_or_ambiguous_is_refused_with_its_cause(typed, cause):
    with pytest.raises(bj.Error, match=cause):
        bj.Rules.parse(typed)


@pytest.mark.parametrize(
    "typed",
    [
        *("XLS", "H18", "D12", "RSK", "free", "over-12", "push_21=true", "min_hands=2"),
        *("hit_split_tens=true", "unsurrender=late", "double_on=8-11"),
    ],
)
def test_a_different_rule_is_never_suggested(typed):
    with pytest.raises(bj.Error) as refusal:
        bj.Rules.parse(typed)
    assert "did you mean" not in str(refusal.value)


@pytest.mark.parametrize("slip", ["1:12", "12:1", "5:6", "0.26%", "99.5%", "pen=0.75%", "1.5/6"])
def test_a_slip_warns_and_the_printed_rules_do_not(slip):
    with pytest.warns(UserWarning, match="is read as") as caught:
        game = bj.Game(f"H17 {slip}")
    assert [(slip in str(each.message), each.filename) for each in caught] == [(True, __file__)]
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        rules = game.rules
        assert rules == bj.Rules.parse(str(rules)) == pickle.loads(pickle.dumps(rules))
        assert bj.Game.load(game.save()).rules == copy.deepcopy(game).rules == rules.replace()


def test_usual_values_do_not_warn():
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        for text in ("1:1", "2:1", "3:1", "7:5", "0%", "25%", "50%", "100%", "1/2"):
            bj.Rules.parse(text)


def test_the_command_prints_a_warning_once_and_goes_on():
    result = run("rules", "1:12")
    assert (result.status, result.err.count('warning: "1:12"')) == (0, 1)
