#pragma once

// Who wins, and how much. Round, the analyzer and the simulator all ask here.

#include <algorithm>
#include <array>
#include <functional>
#include <numeric>
#include <span>

#include "../../action.hpp"
#include "../../rules.hpp"
#include "house.hpp"

namespace blackjack::detail {

/// A seat's hand as it would be settled now.
struct FinalHand {
    int value = 0;
    bool natural = false;
    bool charlie = false;
    Surrender surrendered = Surrender::none;  // The rule under which it was. A rescue is late.
    bool even_money = false;
    LineNumber bonus = no_line;

    constexpr bool operator==(const FinalHand&) const = default;
};

constexpr bool is_natural(const Rules& rules, const Hand& hand) {
    return hand.natural() && rules.player_natural != PlayerNatural::plain;
}

constexpr bool is_charlie(const Rules& rules, int cards, int value) {
    return rules.charlie > 0 && cards >= rules.charlie && value <= 21;
}

BLACKJACK_PURE constexpr LineNumber bonus_of(const Rules& rules, const Hand& hand, bool doubled) {
    if (doubled || hand.busted() || (hand.from_split() && !rules.bonus_after_split)) return no_line;
    return line_that_pays(rules.bonuses, {hand.cards(), hand.value(), hand.natural()});
}

/// What the rules make of a hand's cards.
BLACKJACK_INLINE constexpr FinalHand final_hand(const Rules& rules, const Hand& hand,
                                                bool doubled) {
    return {.value = hand.value(),
            .natural = is_natural(rules, hand),
            .charlie = is_charlie(rules, static_cast<int>(hand.size()), hand.value()),
            .bonus = rules.bonuses.empty() ? no_line : bonus_of(rules, hand, doubled)};
}

constexpr bool is_unbeatable(const Rules& rules, const FinalHand& hand) {
    if (hand.natural) return rules.player_natural == PlayerNatural::unbeatable;
    return rules.player_21 == Player21::unbeatable && hand.value == 21;
}

/// Whether the result depends on the total that the dealer draws to.
BLACKJACK_INLINE constexpr bool waits_for_dealer(const Rules& rules, const FinalHand& hand) {
    return hand.value <= 21 && !hand.natural && !hand.charlie && hand.bonus == no_line &&
           hand.surrendered == Surrender::none && !is_unbeatable(rules, hand);
}

/// Whether a hand is over without a decision.
BLACKJACK_INLINE constexpr bool ends_by_itself(const Rules& rules, const FinalHand& hand) {
    return !waits_for_dealer(rules, hand) || (hand.value == 21 && rules.stand_on_21);
}

/// The first line that applies decides.
BLACKJACK_INLINE constexpr Outcome outcome_of(const Rules& rules, const FinalHand& hand,
                                              const FinalDealer& dealer) {
    const Outcome tie = rules.ties == Ties::push ? Outcome::push : Outcome::lose;
    if (hand.surrendered == Surrender::early) return Outcome::surrender;
    if (hand.even_money) return Outcome::even_money;
    if (hand.value > 21) return Outcome::bust;
    if (is_unbeatable(rules, hand)) {
        if (hand.natural) return Outcome::natural;
        return hand.bonus != no_line ? Outcome::bonus : Outcome::win;
    }
    if (dealer.natural) return hand.natural ? tie : Outcome::lose;
    if (hand.surrendered == Surrender::late) return Outcome::surrender;
    if (hand.natural) return Outcome::natural;
    if (hand.bonus != no_line) return Outcome::bonus;
    if (hand.charlie) return Outcome::charlie;
    if (rules.push_22 && dealer.value == 22) return Outcome::push;
    if (dealer.value > 21 || hand.value > dealer.value) return Outcome::win;
    return hand.value == dealer.value ? tie : Outcome::lose;
}

/// A finished hand with the money on it. A free stake wins as money does, and is never lost.
struct StakedHand {
    FinalHand hand;
    Money stake = 0;
    Money free_stake = 0;

    constexpr bool operator==(const StakedHand&) const = default;
};

/// What a natural or a hand with a bonus is paid at.
constexpr Payout odds_of(const Rules& rules, const FinalHand& hand) {
    return hand.bonus != no_line ? rules.bonuses[hand.bonus].odds() : rules.natural_pays;
}

/// What the hand gains. Whatever comes back to the seat is rounded down.
BLACKJACK_INLINE constexpr Money net_of(const Rules& rules, Outcome outcome,
                                        const StakedHand& held) {
    const Money whole = held.stake + held.free_stake;
    switch (outcome) {
        case Outcome::win:
        case Outcome::charlie:
        case Outcome::even_money: return whole;
        case Outcome::natural:
        case Outcome::bonus: return winnings(whole, odds_of(rules, held.hand));
        case Outcome::surrender: return (held.stake / 2) - held.stake;
        case Outcome::lose:
        case Outcome::bust: return -held.stake;
        case Outcome::push: break;
    }
    return 0;
}

constexpr Money insurance_stake(Money bet) { return bet / 2; }

constexpr Money insurance_net(Money stake, bool dealer_natural) {
    return dealer_natural ? 2 * stake : -stake;
}

/// One seat's stakes, as far as the cap on its loss to a dealer natural needs them.
struct Stakes {
    Money all = 0;
    Money busted = 0;
    int hands_left = 0;

    constexpr void add(const StakedHand& held) {
        all += held.stake;
        busted += held.hand.value > 21 ? held.stake : 0;
        hands_left += held.hand.value > 21 ? 0 : 1;
    }

    constexpr Money most_a_natural_takes(LateNaturalTakes rule, Money bet) const {
        switch (rule) {
            case LateNaturalTakes::original_and_busted: return busted + (hands_left * bet);
            case LateNaturalTakes::busted_plus_one: return busted + (hands_left > 0 ? bet : 0);
            case LateNaturalTakes::original: return bet;
            case LateNaturalTakes::all: break;
        }
        return all;
    }
};

/// All that a seat is paid, side bets apart.
struct SeatSettlement {
    std::array<Outcome, max_hands> outcomes{};
    std::array<Money, max_hands> hand_nets{};
    Money insurance_net = 0;
    Money refund = 0;  // What `late_natural_takes` gives back.
    Money net = 0;     // The sum of them all.

    constexpr bool operator==(const SeatSettlement&) const = default;
};

/// `staked(hand)` is the `StakedHand` of each of `hands`, where they are not that themselves.
template <class Hands, class Staked = std::identity>
BLACKJACK_INLINE constexpr SeatSettlement settle_seat(const Rules& rules, const Hands& hands,
                                                      Money bet, Money insurance,
                                                      const FinalDealer& dealer,
                                                      const Staked& staked = {}) {
    SeatSettlement paid;
    Stakes stakes;
    for (std::size_t i = 0; const auto& each : hands) {
        const StakedHand held = staked(each);
        paid.outcomes[i] = outcome_of(rules, held.hand, dealer);
        paid.hand_nets[i] = net_of(rules, paid.outcomes[i], held);
        paid.net += paid.hand_nets[i++];
        if (dealer.natural) stakes.add(held);
    }
    if (dealer.natural) {
        const Money most = stakes.most_a_natural_takes(rules.late_natural_takes, bet);
        paid.refund = (std::max)(-paid.net - most, Money{0});
    }
    paid.insurance_net = insurance_net(insurance, dealer.natural);
    paid.net += paid.refund + paid.insurance_net;
    return paid;
}

inline constexpr Money largest_exact_bet = 100'000;

/// The least multiple of `stake` that no line rounds, or 0 if that is past `largest_exact_bet`.
constexpr Money exact_stake(const PayTable& table, Money stake = 1) {
    for (const PayLine& line : table) {
        const Payout odds = line.odds();
        stake = std::lcm(stake, Money{odds.stake / std::gcd(odds.win, odds.stake)});
        if (stake > largest_exact_bet) return 0;
    }
    return stake;
}

/// A bet on which no payment is rounded, or 0 as for `exact_stake`.
constexpr Money exact_bet(const Rules& rules) {
    return exact_stake(rules.bonuses, Money{2} * rules.natural_pays.stake);
}

}  // namespace blackjack::detail
