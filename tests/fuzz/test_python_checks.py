"""A quick seeded run of each Python target, with no fuzzer."""

import random

import pytest

from python_checks import TARGETS, accepts, with_a_notable_word


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("target", TARGETS)
def test_an_altered_input_gives_a_sound_value_or_a_clear_refusal(target):
    check, seeds = TARGETS[target]
    chance, texts = random.Random(1), [seed.encode() for seed in seeds()]
    altered = (with_a_notable_word(chance.choice(texts), chance) for _ in range(200))
    assert {accepts(check, data) for data in altered} == {False, True}
