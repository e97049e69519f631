#pragma once

// Seeded rule sets and choices for property tests. They are the same on every platform.

#include <blackjack/blackjack.hpp>
#include <cstdint>
#include <iterator>

namespace blackjack::testing {

/// From `lowest` to `highest`, both included.
inline int between(ChaCha20& random, int lowest, int highest) {
    return lowest + static_cast<int>(random() % static_cast<std::uint32_t>(highest - lowest + 1));
}

inline bool one_in(ChaCha20& random, int times) { return between(random, 1, times) == 1; }

template <class Enum>
Enum any_of(ChaCha20& random) {
    return static_cast<Enum>(between(random, 0, static_cast<int>(detail::names<Enum>.size()) - 1));
}

/// One of a set that is not empty.
inline Action random_action(ChaCha20& random, Actions among) {
    return *std::next(among.begin(), between(random, 0, static_cast<int>(among.size()) - 1));
}

/// A valid rule set in which the fields of 1.0 vary. A bet of 10 is always within the limits.
inline Rules random_rules_of_1_0(ChaCha20& random) {
    Rules rules;
    rules.decks = one_in(random, 2) ? between(random, 0, 2) : between(random, 0, 12);
    rules.penetration = one_in(random, 3) ? between(random, 0, 1) : between(random, 0, 100) / 100.0;
    rules.burn = one_in(random, 2) ? 0 : between(random, 1, 10);
    if (one_in(random, 2)) rules.dealer = HousePolicy::h17();
    if (one_in(random, 5)) {
        rules.dealer = [&](int total, bool /*soft*/) { return (total < 17) != one_in(random, 4); };
    }
    if (one_in(random, 6)) rules.aces = Aces::eleven;
    if (one_in(random, 4)) {
        rules.dealer_shows = 2 * between(random, 0, 1);
    } else {
        rules.hole_card = any_of<HoleCard>(random);
        rules.surrender = any_of<Surrender>(random);
        rules.surrender_to_ace = any_of<SurrenderToAce>(random);
    }
    if (one_in(random, 2)) rules.player_natural = any_of<PlayerNatural>(random);
    if (one_in(random, 5)) rules.dealer_natural = DealerNatural::plain;
    if (one_in(random, 2)) rules.natural_pays = {between(random, 1, 100), between(random, 1, 100)};
    if (one_in(random, 4)) rules.ties = Ties::dealer;
    rules.stand_on_21 = one_in(random, 2);
    if (one_in(random, 2)) rules.double_on = any_of<DoubleOn>(random);
    rules.double_after_split = one_in(random, 2);
    rules.max_hands = between(random, 1, 4);
    rules.split_on = any_of<SplitOn>(random);
    rules.resplit_aces = one_in(random, 2);
    rules.hit_split_aces = one_in(random, 2);
    rules.double_split_aces = one_in(random, 2);
    rules.insurance = !one_in(random, 4);
    rules.late_natural_takes = any_of<LateNaturalTakes>(random);
    if (one_in(random, 3)) rules.charlie = between(random, 5, 10);
    rules.push_22 = one_in(random, 4);
    if (one_in(random, 4)) rules.min_bet = between(random, 1, 10);
    if (one_in(random, 4)) rules.max_bet = between(random, 10, 1000);
    return rules;
}

inline Rules random_rules(ChaCha20& random) { return random_rules_of_1_0(random); }

}  // namespace blackjack::testing
