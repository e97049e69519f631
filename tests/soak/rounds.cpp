// Plays random rounds over random rule sets, and audits the cards and the money after each.
//   soak_rounds ROUNDS SEED

#include <cstdint>
#include <iostream>
#include <string_view>

#include "../cpp/ledger.hpp"

using namespace blackjack;
using namespace blackjack::testing;

namespace {

constexpr std::uint64_t rounds_per_table = 500;

/// Says what is wrong, or gives "".
std::string fault_at_table(ChaCha20& random, Game& game) {
    Ledger ledger(game);
    for (std::uint64_t round = 0; round < rounds_per_table; ++round) {
        if (std::string fault = audit_random_round(random, game, ledger); !fault.empty())
            return fault;
    }
    return "";
}

}  // namespace

int main(int argc, char** argv) {
    const auto rounds = detail::parse_integer<std::uint64_t>(argc == 3 ? argv[1] : "");
    const auto seed = detail::parse_integer<std::uint64_t>(argc == 3 ? argv[2] : "");
    if (!rounds || !seed) {
        std::cerr << "usage: soak_rounds ROUNDS SEED\n";
        return 2;
    }
    ChaCha20 random(*seed);
    std::uint64_t tables = 0;
    for (; tables * rounds_per_table < *rounds; ++tables) {
        Game game = random_game(random);
        if (const std::string fault = fault_at_table(random, game); !fault.empty()) {
            std::cerr << "At table " << tables << ": " << fault << '\n' << game.save();
            return 1;
        }
    }
    std::cout << tables * rounds_per_table << " rounds at " << tables
              << " random tables: cards and money are conserved\n";
    return 0;
}
