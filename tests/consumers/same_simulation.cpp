// A seed gives these very rounds with every toolchain and processor.

#include <blackjack/analysis.hpp>
#include <cmath>
#include <iostream>

int main() {
    using namespace blackjack;
    SimulationOptions options{.rounds = 200'000, .seed = 1, .threads = 1};
    options.count = Count::named("hi-lo").value();
    options.bets = {{0, 1}, {2, 4}};
    options.indices = IndexPlay::named("illustrious-18").value();
    std::string found;
    for (const char* rules : {"1D", "8D LS"}) {
        const SimulationResult result = simulate(Rules::parse(rules).value(), options).value();
        const double half_units = 2 * result.ev * static_cast<double>(result.rounds);
        found +=
            std::to_string(result.rounds) + ' ' + std::to_string(std::llround(half_units)) + ' ';
    }
    std::cout << found << '\n';
    return found == "200007 11480 200028 2258 " ? 0 : 1;
}
