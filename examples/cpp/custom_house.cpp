// Your own random generator, and your own house: one that hits every soft total, however high.

#include <blackjack/blackjack.hpp>
#include <cstdint>
#include <iostream>

namespace bj = blackjack;

/// Any uniform random bit generator will do. This is the high half of a linear congruential one
/// with Knuth's MMIX constants: fine for a video game, and too easy to predict for money.
class TinyGenerator {
public:
    explicit TinyGenerator(std::uint64_t seed) : state_(seed) {}

    static constexpr std::uint32_t min() { return 0; }
    static constexpr std::uint32_t max() { return 0xFFFFFFFF; }

    std::uint32_t operator()() {
        state_ = (state_ * 6364136223846793005U) + 1442695040888963407U;
        return static_cast<std::uint32_t>(state_ >> 32);
    }

private:
    std::uint64_t state_;
};

int main() {
    bj::Rules rules;
    rules.dealer = [](int total, bool soft) { return soft || total < 17; };
    std::cout << to_string(rules) << '\n';

    bj::Game game = bj::Game::create(rules, {.rng = TinyGenerator(1)}).value();
    bj::Money net = 0;
    int soft_stands = 0;
    for (int round = 0; round < 10'000; ++round) {
        if (!game.deal()) return 1;
        while (!game.over()) {
            // Standing on everything makes the dealer play every hand out.
            if (!game.act(game.legal_actions().front())) return 1;
        }
        net += game.net();
        const bj::View view = game.view();
        const bool naturals = view.dealer.natural || view.seats[0].hands[0].natural;
        if (view.dealer.soft && !naturals) ++soft_stands;
    }
    std::cout << "The dealer stood on " << soft_stands << " soft totals. Net: " << net << '\n';
}
