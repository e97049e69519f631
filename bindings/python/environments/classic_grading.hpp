#pragma once

#include <functional>
#include <map>

#include "classic_game.hpp"
#include "classic_table.hpp"

namespace blackjack::environments {

/// The chance that a policy hits on an observation.
using HitChance = std::function<double(const ClassicTable::Observation&)>;

/// The exact mean reward of an episode. The policy is asked only about what it can reach.
double expected_return(const ClassicGame& game, const HitChance& policy);

/// The best action for every observation that needs one.
std::map<ClassicTable::Observation, int> best_actions(const ClassicGame& game);

}  // namespace blackjack::environments
