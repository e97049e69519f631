#pragma once

// What an agent in Casino-v0 is told, and how it answers.

#include <array>
#include <blackjack/round.hpp>
#include <blackjack/strategy.hpp>

namespace blackjack::environments {

/// The actions by their numbers, which never change. Stand and hit are as in Blackjack-v1, and the
/// passive choice is always the lowest legal number.
inline constexpr std::array casino_actions{Action::stand, Action::hit,     Action::double_,
                                           Action::split, Action::decline, Action::surrender,
                                           Action::insure};

namespace field {

/// The places in a `CasinoObservation`. docs/learning.md explains those up to `question`.
enum Place : std::uint8_t {
    total,
    dealer,
    soft,
    pair,
    can_hit,
    can_double,
    can_split,
    can_surrender,
    cards,
    dealer_second,
    question,
    legal_bits,  ///< A bit for each legal action's number.
    was_illegal,
    unseen,  ///< The first of ten counts.
};

}  // namespace field

using CasinoObservation = std::array<int, field::unseen + 10>;

/// Fills in the fields up to `legal_bits`. A `Round` knows nothing hidden, so neither do these.
CasinoObservation observe(const Round& round, const Hand& hand);

/// Fills in the unseen cards. An infinite deck always looks like one full deck.
void count_unseen(CasinoObservation& observation, int decks, const CardCounts& seen);

/// What an agent would observe of the decision at hand, in a round dealt from a full shoe.
Result<CasinoObservation> observe_from_full_shoe(const Round& round);

/// The number of the action that a chart takes, going by the fields up to `question` alone.
Result<int> chart_action(const Strategy& chart, const Rules& rules, const CasinoObservation& seen);

}  // namespace blackjack::environments
