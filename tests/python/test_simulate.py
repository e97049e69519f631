import concurrent.futures
import math
import os
import pickle
import signal
import statistics
import threading
from pathlib import Path

import pytest

import libblackjack as bj

COUNTING = {"count": "hi-lo", "bets": {0: 1, 2: 4, 4: 12}, "indices": "illustrious-18"}


def mimic(game):
    hits = "hit" in game.legal_actions and game.hand.value < 17
    return "hit" if hits else game.legal_actions[0]


@pytest.mark.parametrize(
    ("rules", "seats"),
    [
        ("CSM", 1),
        ("CSM 1D H17 ES RSA HSA double_split_aces=true", 1),
        ("CSM 2D OBBO LS 6:5 charlie=5", 3),
        ("decks=0 push_22=true hole_card=peek_ace split_on=rank", 1),
        ("CSM 8D dealer_shows=2 ties=dealer 1:1", 1),
        ("CSM dealer=hard:4-15/soft:12-21 stand_on_21=false", 7),
        ("fixed-aces", 1),
        ("dealer-wins-ties", 2),
    ],
)
def test_a_fresh_shoe_each_round_returns_the_exact_figure(rules, seats):
    chart = bj.Strategy.basic(rules)
    result = bj.simulate(rules, 10**7 // seats, seed=1, seats=seats, strategy=chart)
    assert result.engine == "tuned"
    assert result.ev == pytest.approx(bj.Analyzer(rules).ev_of(chart), abs=4 * result.stderr)


def test_splitting_tens_by_rank_runs_on_the_general_engine():
    rules = "1D CSM split_on=rank"
    chart = bj.Strategy.basic(rules)
    chart = chart.replace({("pair T", up): "P" for up in chart.columns})
    result = bj.simulate(rules, 10**6, seed=1, strategy=chart)
    assert result.engine == "general"
    assert result.ev == pytest.approx(bj.Analyzer(rules).ev_of(chart), abs=4 * result.stderr)


@pytest.mark.parametrize("preset", bj.Rules.presets)
def test_every_preset_runs_on_the_tuned_path(preset):
    assert bj.simulate(preset, 1000, seed=1).engine == "tuned"
    assert bj.simulate(preset, 1000, seed=1, seats=7).engine == "tuned"
    if preset != "fixed-aces":
        assert bj.simulate(preset, 1000, seed=1, **COUNTING).engine == "tuned"


@pytest.mark.parametrize("options", [{}, {"seats": 7}, COUNTING], ids=["flat", "seats", "counted"])
def test_the_reported_error_is_the_scatter_over_seeds(options):
    chart = bj.Strategy.basic()
    runs = [bj.simulate(None, 30_000, seed=seed, strategy=chart, **options) for seed in range(150)]
    reported = statistics.fmean(run.stderr for run in runs)
    assert statistics.stdev(run.ev for run in runs) == pytest.approx(reported, rel=0.2)


# Edges from Hugues Hoppe's simulations (github.com/hhoppe/blackjack), each good to 0.001%.
@pytest.mark.parametrize(
    ("rules", "edge_percent"), [("1D H17 50%", 0.170), ("2D S17 75%", 0.257), ("6D H17 75%", 0.641)]
)
def test_a_cut_card_gives_the_published_edge(rules, edge_percent):
    result = bj.simulate(rules, 2 * 10**8, seed=1)
    assert result.ev == pytest.approx(-edge_percent / 100, abs=4 * result.stderr)


def test_seats_have_the_published_variance_and_covariance():
    # The Wizard of Odds, blackjack appendix 4.
    result = bj.simulate("6D H17 DAS", 10**7, seed=1, seats=3)
    assert result.variance == pytest.approx(1.346, abs=0.004)
    assert result.covariance == pytest.approx(0.499, abs=0.004)


@pytest.mark.parametrize("rules", ["12D 100%", "1D CSM", "decks=0"])
def test_a_million_rounds_run_over_by_less_than_one_percent(rules):
    assert 10**6 <= bj.simulate(rules, 10**6, seed=2).rounds < 1.01 * 10**6


@pytest.mark.parametrize("options", [{}, {"seats": 3}, COUNTING], ids=["flat", "seats", "counted"])
def test_a_seed_gives_one_result_for_any_threads_and_instruction_set(options, monkeypatch):
    first = bj.simulate(None, 10**6, seed=5, threads=1, **options)
    assert bj.simulate(None, 10**6, seed=6, threads=1, **options) != first
    assert bj.simulate(None, 10**6, seed=5, threads=5, **options) == first
    for name in ("portable", "avx2", "avx512"):
        monkeypatch.setenv("BLACKJACK_ISA", name)
        try:
            assert bj.simulate(None, 10**6, seed=5, **options) == first
        except bj.Error as error:
            if "this machine has only" not in str(error):
                raise


def test_a_run_without_a_seed_reports_the_one_that_repeats_it():
    first = bj.simulate(rounds=1000)
    assert bj.simulate(rounds=1000, seed=first.seeds[0]) == first


def test_a_process_pool_gives_the_local_result():
    with concurrent.futures.ProcessPoolExecutor(2) as pool:
        for options in ({"rounds": 10**6, **COUNTING}, {"rounds": 9000, "strategy": mimic}):
            assert bj.simulate(seed=3, executor=pool, **options) == bj.simulate(seed=3, **options)


def test_a_dask_cluster_gives_the_local_result():
    distributed = pytest.importorskip("distributed")
    settings = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with distributed.Client(host="127.0.0.1", **settings) as client:
        spread = bj.simulate(None, 10**6, seed=3, executor=client.get_executor(), **COUNTING)
    assert spread == bj.simulate(None, 10**6, seed=3, **COUNTING)


def test_a_function_can_play_and_its_faults_pass_through():
    result = bj.simulate("CSM", 30_000, seed=1, strategy=mimic)
    assert result.engine == "general"
    assert result.ev == pytest.approx(-0.05676, abs=4 * result.stderr)
    with pytest.raises(bj.IllegalAction, match="cannot"):
        bj.simulate(None, 100, strategy=lambda game: "insure")
    with pytest.raises(ZeroDivisionError):
        bj.simulate(None, 100, strategy=lambda game: 1 / 0)


@pytest.mark.parametrize("strategy", [None, mimic])
def test_ctrl_c_keeps_the_rounds_so_far(strategy):
    def interrupt(rounds):
        threading.Thread(target=os.kill, args=(os.getpid(), signal.SIGINT)).start()
        progress.clear()

    progress = [interrupt]
    with pytest.raises(bj.Interrupted) as stopped:
        bj.simulate(None, 10**13, strategy=strategy, progress=lambda n: [f(n) for f in progress])
    assert stopped.value.result.rounds > 0


def test_results_add_up_and_pickle():
    a, b = (bj.simulate(None, 10**5, seed=seed, **COUNTING) for seed in (1, 2))
    both = a + b
    assert both == b + a == sum([a, b]) == pickle.loads(pickle.dumps(both))
    assert both.rounds == a.rounds + b.rounds
    assert both.ev == pytest.approx((a.ev * a.rounds + b.ev * b.rounds) / both.rounds)
    assert both.stderr < min(a.stderr, b.stderr)
    with pytest.raises(bj.Error, match="different"):
        a + bj.simulate("H17", 1000, seed=3, **COUNTING)
    with pytest.warns(UserWarning, match="one seed"):
        a + a


def test_a_stored_result_opens_and_its_seed_still_gives_it():
    stored = pickle.loads(
        (Path(__file__).parents[1] / "release_1_0/stored/result.pickle").read_bytes()
    )
    assert stored == bj.simulate("2D H17", 10_000, seed=1, **COUNTING)


def test_the_figures_of_a_counter_agree_with_their_definitions():
    result = bj.simulate(None, 2 * 10**7, seed=1, **COUNTING)
    rows = result.by_count.values()
    assert sum(row.frequency for row in rows) == pytest.approx(1)
    assert sum(row.frequency * row.bet * row.ev for row in rows) == pytest.approx(result.ev)
    assert sum(row.frequency * row.bet for row in rows) == pytest.approx(result.average_bet)
    assert [result.by_count[count].bet for count in (-3, 0, 1, 2, 3, 4, 9)] == [
        1,
        1,
        1,
        4,
        4,
        12,
        12,
    ]
    assert result.by_count[-4].ev < result.by_count[0].ev < 0 < result.by_count[4].ev
    assert result.wins + result.pushes + result.losses == pytest.approx(1)
    assert result.win_per_100 == pytest.approx(100 * result.ev)
    assert result.n0 == pytest.approx(result.variance / result.ev**2)
    assert result.score == pytest.approx(1e6 / result.n0)
    assert result.risk_of_ruin(result.variance / result.ev) == pytest.approx(math.exp(-2))


def test_a_losing_game_has_no_n0_and_ruins_any_bankroll():
    result = bj.simulate("6:5", 10**6, seed=1)
    assert (result.n0, result.score, result.risk_of_ruin(10**6)) == (math.inf, 0, 1)


def test_a_bet_of_zero_watches_the_same_rounds():
    playing = bj.simulate(None, 10**6, seed=1, count="hi-lo")
    watching = bj.simulate(None, 10**6, seed=1, count="hi-lo", bets={1: 0, 2: 1})
    bet_on = [row for count, row in playing.by_count.items() if count >= 2]
    assert watching.rounds == playing.rounds
    assert watching.ev == pytest.approx(sum(row.frequency * row.ev for row in bet_on))


def test_a_shoe_that_is_shuffled_every_round_cannot_be_counted_for_the_bet():
    assert list(bj.simulate("1D CSM", 10**5, seed=1, **COUNTING).by_count) == [0]


@pytest.mark.parametrize(
    ("rules", "play", "cells"),
    [
        ("", ("hard 16", "T", "stand", -100), {"hard 16": "S"}),
        ("", ("hard 13", "2", "stand", 100), {"hard 13": "H"}),
        ("LS", ("hard 15", "T", "stand", -100), {"hard 15": "Rs"}),
        ("LS", ("hard 15", "T", "surrender", 100), {"hard 15": "H"}),
        ("", ("hard 10", "T", "double", -100), {"hard 10": "Dh", "pair 5": "Dh"}),
        ("", ("soft 18", "3", "double", 100), {"soft 18": "S"}),
        ("", ("pair T", "6", "split", -100), {"pair T": "P"}),
        ("", ("pair 8", "6", "split", 100), {"pair 8": "S"}),
    ],
)
def test_an_index_decides_one_part_of_a_cell(rules, play, cells):
    basic = bj.Strategy.basic(rules)
    changed = basic.replace({(row, play[1]): code for row, code in cells.items()})

    def ev(**options):
        return bj.simulate(rules, 10**5, seed=1, count="hi-lo", **options).ev

    assert ev(strategy=basic, indices=play) == ev(strategy=changed) != ev(strategy=basic)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rounds": 0}, "rounds"),
        ({"rounds": 10**13 + 1}, "rounds"),
        ({"rounds": 10**30}, "rounds"),
        ({"threads": 0}, "threads"),
        ({"threads": 10**6, "strategy": mimic}, "threads"),
        ({"seats": 8}, "seats"),
        ({"seed": -1}, "seed"),
        ({"count": "hilow"}, "did you mean hi-lo"),
        ({"count": [0.3] * 10}, "multiple of 0.5"),
        ({"count": [math.nan] * 10}, "multiple of 0.5"),
        ({"count": "ko", "rules": "decks=0"}, "infinite"),
        ({"bets": {0: 1}}, "need a count"),
        ({"count": "ko", "bets": {0: -1}}, "each bet"),
        ({"count": "ko", "bets": {}}, "empty"),
        ({"indices": "fab-4"}, "need a count"),
        ({"count": "ko", "indices": "fab-5"}, "fab-5"),
        ({"count": "ko", "indices": "fab-4", "strategy": mimic}, "callable"),
        ({"count": "ko", "indices": ("hard 16", "T", "split", 0)}, "not a pair"),
        ({"count": "ko", "indices": ["i18", ("hard 16", "T", "stand", 1)]}, "two indices"),
    ],
)
def test_a_bad_run_is_refused_with_its_cause(options, cause):
    with pytest.raises(bj.Error, match=cause):
        bj.simulate(**{"rounds": 10} | options)


@pytest.mark.parametrize("name", ["rounds", "seed", "threads", "seats", "strategy", "bets"])
@pytest.mark.parametrize("value", [True, 1.5, "3", b"3"])
def test_a_wrong_type_is_never_coerced(name, value):
    with pytest.raises(TypeError, match=name):
        bj.simulate(**{"rounds": 10, name: value})
