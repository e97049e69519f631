#pragma once

// Who wins, and how much. Round, the analyzer and the simulator all ask here.

#include <algorithm>
#include <array>

#include "../../action.hpp"
#include "../../rules.hpp"
#include "legality.hpp"

namespace blackjack::detail {

/// A seat's hand once it is played.
struct FinalHand {
    int value = 0;
    bool natural = false;
    bool charlie = false;
    Surrender surrendered = Surrender::none;  // The rule under which it was.

    /// Whether the result depends on the total that the dealer draws to.
    constexpr bool waits_for_dealer() const {
        return (value <= 21) & !natural & !charlie & (surrendered == Surrender::none);
    }

    constexpr bool operator==(const FinalHand&) const = default;
};

struct FinalDealer {
    int value = 0;
    bool natural = false;

    constexpr bool operator==(const FinalDealer&) const = default;
};

constexpr bool is_natural(const Rules& rules, const Hand& hand) {
    return hand.natural() & (rules.player_natural != PlayerNatural::plain);
}

BLACKJACK_INLINE constexpr FinalHand final_hand(const Rules& rules, const Hand& hand,
                                                Surrender surrendered) {
    return {.value = hand.value(),
            .natural = hand.value() == 21 && is_natural(rules, hand),
            .charlie = is_charlie(rules, static_cast<int>(hand.size()), hand.value()),
            .surrendered = surrendered};
}

BLACKJACK_INLINE constexpr FinalDealer final_dealer(const Rules& rules, int cards, Total total) {
    const bool counts = rules.dealer_natural != DealerNatural::plain;
    return {total.value(), static_cast<bool>(counts & (cards == 2) & (total.value() == 21))};
}

/// Whether the dealer takes another card while some hand waits.
BLACKJACK_INLINE constexpr bool dealer_draws(const Rules& rules, int cards, Total total) {
    if (cards < 2) return true;
    if (!rules.dealer.hits(total.value(), total.soft())) return false;
    return total.value() < 21 || !final_dealer(rules, cards, total).natural;
}

/// The first line that applies decides.
BLACKJACK_INLINE constexpr Outcome outcome_of(const Rules& rules, const FinalHand& hand,
                                              const FinalDealer& dealer) {
    const Outcome tie = rules.ties == Ties::push ? Outcome::push : Outcome::lose;
    if (hand.surrendered == Surrender::early) return Outcome::surrender;
    if (hand.natural && rules.player_natural == PlayerNatural::unbeatable) return Outcome::natural;
    if (hand.value > 21) return Outcome::bust;
    if (dealer.natural) return hand.natural ? tie : Outcome::lose;
    if (hand.surrendered == Surrender::late) return Outcome::surrender;
    if (hand.natural) return Outcome::natural;
    if (hand.charlie) return Outcome::charlie;
    if (rules.push_22 && dealer.value == 22) return Outcome::push;
    // Looked up, since no processor can predict who wins.
    const int to_beat = dealer.value * static_cast<int>(dealer.value <= 21);
    const std::array lower_equal_higher{Outcome::lose, tie, Outcome::win};
    return lower_equal_higher[std::size_t{hand.value >= to_beat} +
                              std::size_t{hand.value > to_beat}];
}

/// What the hand gains. Whatever comes back to the seat is rounded down.
constexpr Money net_of(const Rules& rules, Outcome outcome, Money stake) {
    if (outcome == Outcome::natural) {
        return stake * rules.natural_pays.win / rules.natural_pays.stake;
    }
    if (outcome == Outcome::surrender) return (stake / 2) - stake;
    const bool wins = (outcome == Outcome::win) | (outcome == Outcome::charlie);
    const bool loses = (outcome == Outcome::lose) | (outcome == Outcome::bust);
    return stake * (static_cast<int>(wins) - static_cast<int>(loses));
}

constexpr Money insurance_stake(Money bet) { return bet / 2; }

constexpr Money insurance_net(Money stake, bool dealer_natural) {
    return dealer_natural ? 2 * stake : -stake;
}

/// A bet on which no payment is rounded.
constexpr Money exact_bet(const Rules& rules) { return Money{2} * rules.natural_pays.stake; }

/// The most that one bet can gain in a round.
constexpr Money best_net(const Rules& rules, Money bet) {
    return std::max(net_of(rules, Outcome::natural, bet), 2 * bet * rules.max_hands);
}

/// One seat's hands, as far as the cap on its loss to a dealer natural needs them.
struct Stakes {
    Money all = 0;
    Money busted = 0;
    int hands_left = 0;

    constexpr void add(Money stake, bool is_busted) {
        all += stake;
        busted += is_busted ? stake : 0;
        hands_left += is_busted ? 0 : 1;
    }

    constexpr Money most_a_natural_takes(LateNaturalTakes rule, Money bet) const {
        switch (rule) {
            case LateNaturalTakes::original_and_busted: return busted + (hands_left * bet);
            case LateNaturalTakes::busted_plus_one: return busted + (hands_left > 0 ? bet : 0);
            case LateNaturalTakes::original: return bet;
            default: return all;
        }
    }
};

}  // namespace blackjack::detail
