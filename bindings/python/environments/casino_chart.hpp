#pragma once

#include <blackjack/strategy.hpp>

#include "casino_observation.hpp"

namespace blackjack::environments {

/// The number of the action that a chart takes, going by the observation alone.
Result<int> chart_action(const Strategy& chart, const Rules& rules, const CasinoObservation& seen);

}  // namespace blackjack::environments
