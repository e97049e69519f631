#pragma once

// The engine's settlement, restated per unit bet for sums of chances.

#include <array>
#include <blackjack/detail/play/settlement.hpp>

namespace blackjack::detail {

inline constexpr FinalDealer dealer_with_natural{.value = 21, .natural = true};
inline constexpr FinalDealer dealer_bust{.value = 23};

inline double payoff(const Rules& rules, const FinalHand& hand, const FinalDealer& dealer) {
    const Money bet = exact_bet(rules);
    return static_cast<double>(net_of(rules, outcome_of(rules, hand, dealer), {hand, bet})) /
           static_cast<double>(bet);
}

/// What a dealer natural takes from a seat that plays on: `fixed`, and more for each hand.
struct NaturalLosses {
    double fixed = 1;
    std::array<double, 2> standing{};  // Without a double, and with one.
    std::array<double, 2> busted{};

    /// A peek finds the natural before any more is staked.
    static NaturalLosses after_peek() { return {}; }

    static NaturalLosses of_one_hand(LateNaturalTakes rule) { return beside(rule, {}, 1); }

    /// Exact where the loss is a sum over hands. For busted_plus_one it overstates the loss by one
    /// bet when every hand busts.
    static NaturalLosses of_split_hands(LateNaturalTakes rule) {
        Stakes one_standing;
        one_standing.add({{}, 1});
        NaturalLosses losses = beside(rule, one_standing, 1);
        losses.fixed -= losses.standing[0];
        return losses;
    }

private:
    /// What one more hand adds to a loss of `before`.
    static NaturalLosses beside(LateNaturalTakes rule, Stakes others, Money before) {
        const auto added = [&](Money stake, bool is_busted) {
            Stakes stakes = others;
            stakes.add({{.value = is_busted ? 22 : 0}, stake});
            return static_cast<double>(stakes.most_a_natural_takes(rule, 1) - before);
        };
        return {static_cast<double>(before),
                {added(1, false), added(2, false)},
                {added(1, true), added(2, true)}};
    }
};

}  // namespace blackjack::detail
