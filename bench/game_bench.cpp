#include <benchmark/benchmark.h>

#include <blackjack/blackjack.hpp>

#include "player.hpp"

namespace {

// The yardstick's game and play, through the public API, which always records its events.
void game(benchmark::State& state) {
    const bench::Player player;
    blackjack::Game table = blackjack::Game::create({}, {.seed = 1}).value();
    blackjack::Money net = 0;
    for ([[maybe_unused]] auto turn : state) {
        bool accepted = table.deal().ok();
        while (accepted && !table.over()) {
            const blackjack::Hand& hand = table.hand();
            accepted = table
                           .act(player.choose(table.legal_actions(), table.up_card()->value(),
                                              hand.cards()[0].value(), hand.value(), hand.soft()))
                           .ok();
        }
        if (!accepted) return state.SkipWithError("a call was refused");
        net += table.net();
    }
    benchmark::DoNotOptimize(net);
    state.SetItemsProcessed(state.iterations());
    state.counters["bytes"] = sizeof table;
}
BENCHMARK(game);

}  // namespace
