#include <benchmark/benchmark.h>

#include <blackjack/analysis.hpp>

namespace {

// Each turn starts from nothing: analyzers share no cache.
template <class Make>
void analyze(benchmark::State& state, const Make& make) {
    for ([[maybe_unused]] auto turn : state) benchmark::DoNotOptimize(make().value().ev().value());
    state.SetItemsProcessed(state.iterations());
}

void analyzer_six_decks(benchmark::State& state) {
    analyze(state, [] { return blackjack::Analyzer::create(); });
}
BENCHMARK(analyzer_six_decks);

void analyzer_one_deck(benchmark::State& state) {
    analyze(state, [] { return blackjack::Analyzer::create({.decks = 1}); });
}
BENCHMARK(analyzer_one_deck);

void analyzer_104_cards(benchmark::State& state) {
    analyze(state,
            [] { return blackjack::Analyzer::create({}, {9, 5, 14, 6, 10, 6, 4, 14, 8, 28}); });
}
BENCHMARK(analyzer_104_cards);

}  // namespace
