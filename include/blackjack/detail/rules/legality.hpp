#pragma once

// What a seat may do, and why not. Round and the analyzer both ask here.

#include <cstdint>
#include <string_view>
#include <utility>

#include "../../action.hpp"
#include "../../card.hpp"
#include "../../rules.hpp"

namespace blackjack::detail {

enum class Question : std::uint8_t { early_surrender, insurance, play };

/// All that legality depends on, besides the rules.
struct Situation {
    Question question = Question::play;
    Card first{};
    Card second{};
    int cards = 2;
    int value = 0;
    bool soft = false;
    int hands = 1;  // More than one means that this hand came from a split.
    bool covers_another_bet = true;
    Surrender surrender = Surrender::none;  // The rule against this up card.
};

enum class Obstacle : std::uint8_t {
    none,
    surrender_is_asked,
    insurance_is_asked,
    nothing_is_offered,
    not_two_cards,
    no_doubling,
    total_cannot_double,
    no_double_after_split,
    no_double_split_aces,
    no_hit_split_aces,
    no_splitting,
    not_a_pair,
    too_many_hands,
    no_resplit_aces,
    no_surrender,
    surrender_after_split,
    short_of_money,
};

constexpr bool is_split_ace(const Situation& at) { return at.hands > 1 && at.first.value() == 1; }

BLACKJACK_INLINE constexpr Obstacle obstacle_to_double(const Rules& rules, const Situation& at) {
    if (rules.double_on == DoubleOn::none) return Obstacle::no_doubling;
    if (at.cards != 2) return Obstacle::not_two_cards;
    if (rules.double_on != DoubleOn::any) {
        const int lowest = rules.double_on == DoubleOn::nine_to_eleven ? 9 : 10;
        if (at.soft || at.value < lowest || at.value > 11) return Obstacle::total_cannot_double;
    }
    if (at.hands > 1 && !rules.double_after_split) return Obstacle::no_double_after_split;
    if (is_split_ace(at) && !rules.double_split_aces) return Obstacle::no_double_split_aces;
    return at.covers_another_bet ? Obstacle::none : Obstacle::short_of_money;
}

BLACKJACK_INLINE constexpr Obstacle obstacle_to_split(const Rules& rules, const Situation& at) {
    if (rules.max_hands == 1) return Obstacle::no_splitting;
    if (at.cards != 2) return Obstacle::not_two_cards;
    const bool pair = rules.split_on == SplitOn::rank ? at.first.rank() == at.second.rank()
                                                      : at.first.value() == at.second.value();
    if (!pair) return Obstacle::not_a_pair;
    if (at.hands >= rules.max_hands) return Obstacle::too_many_hands;
    if (is_split_ace(at) && !rules.resplit_aces) return Obstacle::no_resplit_aces;
    return at.covers_another_bet ? Obstacle::none : Obstacle::short_of_money;
}

BLACKJACK_INLINE constexpr Obstacle obstacle_to_surrender(const Situation& at) {
    if (at.surrender == Surrender::none) return Obstacle::no_surrender;
    if (at.hands > 1) return Obstacle::surrender_after_split;
    return at.cards == 2 ? Obstacle::none : Obstacle::not_two_cards;
}

/// The one judge of legality: the list of legal actions and every refusal come from it.
BLACKJACK_INLINE constexpr Obstacle obstacle_to(Action action, const Rules& rules,
                                                const Situation& at) {
    if (at.question == Question::early_surrender) {
        const bool answers = action == Action::decline || action == Action::surrender;
        return answers ? Obstacle::none : Obstacle::surrender_is_asked;
    }
    if (at.question == Question::insurance) {
        const bool answers = action == Action::decline || action == Action::insure;
        return answers ? Obstacle::none : Obstacle::insurance_is_asked;
    }
    switch (action) {
        case Action::stand: return Obstacle::none;
        case Action::hit:
            return is_split_ace(at) && !rules.hit_split_aces ? Obstacle::no_hit_split_aces
                                                             : Obstacle::none;
        case Action::double_: return obstacle_to_double(rules, at);
        case Action::split: return obstacle_to_split(rules, at);
        case Action::surrender: return obstacle_to_surrender(at);
        default: return Obstacle::nothing_is_offered;
    }
}

// Unrolled over the actions, so that each copy of obstacle_to shrinks to its own case.
template <std::size_t... Each>
BLACKJACK_INLINE constexpr Actions legal_among(std::index_sequence<Each...> /*actions*/,
                                               const Rules& rules, const Situation& at) {
    return Actions::from_bits(((static_cast<std::uint32_t>(obstacle_to(static_cast<Action>(Each),
                                                                       rules, at) == Obstacle::none)
                                << Each) |
                               ...));
}

BLACKJACK_INLINE constexpr Actions legal_actions(const Rules& rules, const Situation& at) {
    constexpr std::make_index_sequence<names<Action>.size()> every_action;
    // The same question twice over, so that the copy for longer hands shrinks to almost nothing.
    if (at.cards != 2) return legal_among(every_action, rules, at);
    return legal_among(every_action, rules, at);
}

constexpr bool is_charlie(const Rules& rules, int cards, int value) {
    // As unsigned, the 0 that turns the rule off is above every number of cards.
    return static_cast<unsigned>(rules.charlie - 1) < static_cast<unsigned>(cards) && value <= 21;
}

/// Whether a hand is over without a decision, going by its cards alone.
constexpr bool ends_by_itself(const Rules& rules, int cards, int value) {
    return value >= (rules.stand_on_21 ? 21 : 22) || is_charlie(rules, cards, value);
}

constexpr Surrender surrender_against(const Rules& rules, int up_value) {
    if (rules.surrender_to_ace == SurrenderToAce::same || up_value != 1) return rules.surrender;
    if (rules.surrender_to_ace == SurrenderToAce::none) return Surrender::none;
    return rules.surrender_to_ace == SurrenderToAce::late ? Surrender::late : Surrender::early;
}

/// Whether a dealer whose first card has this value can end with a natural.
constexpr bool natural_is_possible(const Rules& rules, int first_value) {
    return rules.dealer_natural == DealerNatural::standard &&
           (first_value == 1 || first_value == 10);
}

/// Whether a dealer natural would be found before the seats play.
constexpr bool dealer_peeks(const Rules& rules, int up_value) {
    if (rules.dealer_shows != 1) return rules.dealer_natural == DealerNatural::standard;
    const bool looks = rules.hole_card == HoleCard::peek ||
                       (rules.hole_card == HoleCard::peek_ace && up_value == 1);
    return looks && natural_is_possible(rules, up_value);
}

constexpr bool insurance_is_offered(const Rules& rules, int up_value) {
    return up_value == 1 && rules.insurance && rules.dealer_shows == 1 &&
           natural_is_possible(rules, up_value);
}

/// The refusal of an action that is not legal, in a player's words.
BLACKJACK_COLD inline Status explain_obstacle(Action action, const Rules& rules,
                                              const Situation& at) {
    if (!is_known(action)) return invalid("there is no action ", static_cast<int>(action));
    const auto cannot = [&](const auto&... cause) {
        return illegal("cannot ", to_string(action), ": ", cause...);
    };
    switch (obstacle_to(action, rules, at)) {
        case Obstacle::none: break;
        case Obstacle::surrender_is_asked: return cannot("first surrender or decline");
        case Obstacle::insurance_is_asked: return cannot("first insure or decline");
        case Obstacle::nothing_is_offered: return cannot("there is no such offer now");
        case Obstacle::not_two_cards: return cannot("that is only for a hand's first two cards");
        case Obstacle::no_doubling: return cannot("this table has no doubling (double_on=none)");
        case Obstacle::total_cannot_double:
            return cannot("this table doubles only on hard ", to_string(rules.double_on),
                          " (double_on), and this is ", at.soft ? "soft " : "hard ", at.value);
        case Obstacle::no_double_after_split:
            return cannot("this hand came from a split, and double_after_split is off");
        case Obstacle::no_double_split_aces:
            return cannot("this is a split ace, and double_split_aces is off");
        case Obstacle::no_hit_split_aces:
            return cannot("a split ace gets one card, as hit_split_aces is off");
        case Obstacle::no_splitting: return cannot("this table has no splitting (max_hands=1)");
        case Obstacle::not_a_pair:
            return cannot(rank_letter(at.first), " and ", rank_letter(at.second), " are not a pair",
                          at.first.value() == at.second.value() ? " here (split_on=rank)" : "");
        case Obstacle::too_many_hands:
            return cannot("this seat already has ", at.hands, " hands (max_hands)");
        case Obstacle::no_resplit_aces: return cannot("aces split once, as resplit_aces is off");
        case Obstacle::no_surrender:
            return cannot("this table has no surrender against this up card");
        case Obstacle::surrender_after_split: return cannot("this hand came from a split");
        case Obstacle::short_of_money: return cannot("the bankroll does not cover another bet");
    }
    return {};
}

}  // namespace blackjack::detail
