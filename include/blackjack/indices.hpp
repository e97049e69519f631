#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "count.hpp"
#include "rules.hpp"
#include "status.hpp"

namespace blackjack {

struct IndexOptions {
    /// The same seed gives the same plays. Without one, the operating system picks it.
    std::optional<std::uint64_t> seed = {};

    /// About how many part-dealt shoes are valued, from 50 to 20,000. The time goes with it.
    /// Without it 600, or 200 where a shoe takes longer: with two up cards, or suits in bonuses.
    std::optional<int> shoes = {};

    /// The ramp that gains are weighed by, as in `SimulationOptions`. Without one, a spread of 1 to
    /// 8: the bet doubles in the best 30%, 15% and 7.5% of rounds.
    std::map<int, int> bets = {};

    /// Called now and then with the share that is done. Returning false ends it, with no plays.
    std::function<bool(double)> progress = {};
};

struct RankedPlay {
    IndexPlay play;
    double gain = 0;  ///< What it adds to the return per unit bet, after the plays before it.
};

/// The plays that improve on basic strategy with this count, the most valuable first.
Result<std::vector<RankedPlay>> indices(const Rules& rules, const Count& count,
                                        const IndexOptions& options = {});

}  // namespace blackjack
