#include <benchmark/benchmark.h>

// The baseline is kept exactly as it is, so its main() is set aside here.
#define main yardstick_main
#include "yardstick.cpp"
#undef main

namespace {

void yardstick(benchmark::State& state) {
    constexpr int rounds = 1000;
    Table table;
    for ([[maybe_unused]] auto turn : state) {
        int net = 0;
        for (int round = 0; round < rounds; ++round) net += table.play();
        benchmark::DoNotOptimize(net);
    }
    state.SetItemsProcessed(state.iterations() * rounds);
}
BENCHMARK(yardstick);

}  // namespace
