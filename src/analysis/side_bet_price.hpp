#pragma once

#include <blackjack/analyzer.hpp>

#include "unseen_cards.hpp"

namespace blackjack::detail {

/// Sums over every deal from `shoe`, with the engine's own settlement.
Result<SideBetPrice> price_of(const SideBet& bet, const Rules& rules, const UnseenCards& shoe);

}  // namespace blackjack::detail
