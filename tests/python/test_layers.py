"""Each layer uses only those below it."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
ANALYSIS_HEADERS = {"analysis.hpp", "analyzer.hpp", "count.hpp", "simulate.hpp", "strategy.hpp"}
LAYERS = ["core", "src/analysis", "src/simulation", "bindings/c", "bindings"]


def layer_of(path):
    name = path.relative_to(ROOT).as_posix()
    if name == "include/blackjack.h":
        return LAYERS.index("bindings/c")
    if name.startswith("include/"):
        return LAYERS.index("src/analysis" if path.name in ANALYSIS_HEADERS else "core")
    return next(i for i, layer in enumerate(LAYERS) if name.startswith(layer))


@pytest.mark.parametrize("folder", ["include", "src", "bindings"])
def test_no_file_includes_one_from_a_layer_above(folder):
    checked = 0
    for path in (ROOT / folder).rglob("*.[ch]pp"):
        for name in re.findall(r'#include ["<](.+)[">]', path.read_text()):
            for included in (path.parent / name, ROOT / "include" / name):
                if included.is_file():
                    assert layer_of(included.resolve()) <= layer_of(path), (path, name)
                    checked += 1
    assert checked


def test_the_library_never_imports_the_gui_and_the_gui_uses_no_private_name():
    for path in (ROOT / "python").rglob("*.py"):
        assert not re.search(r"(import|from) (blackjack_gui|pygame)", path.read_text()), path
    for path in (ROOT / "examples").rglob("*.py"):
        assert not re.search(r"\b(bj|libblackjack)\._[a-z]", path.read_text()), path
