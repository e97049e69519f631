#pragma once

#include <blackjack/game.hpp>
#include <string>
#include <string_view>

#include "casino_observation.hpp"
#include "episode.hpp"

namespace blackjack::environments {

/// One seat of Casino-v0, at a `Game` with its own shoe. An episode is one round.
class CasinoTable {
public:
    static constexpr int actions = casino_actions.size();

    CasinoTable(const Rules& rules, bool shows_unseen);

    /// Deals a round, after calling off one that is in progress.
    void reset(const Words& words, bool new_shoe);

    /// An illegal action is played as the passive choice.
    Transition step(int action, const Words& words);

    /// How much of an observation is filled in.
    std::size_t width() const {
        return shows_unseen_ ? CasinoObservation{}.size() : std::size_t{field::unseen};
    }
    CasinoObservation observe() const;

    View view() const { return game_.view(); }

    /// The saved game, after a character for whether the last action was illegal.
    std::string save() const { return (was_illegal_ ? "1" : "0") + game_.save(); }
    Status load(std::string_view text, bool playing);

private:
    bool shows_unseen_;
    bool was_illegal_ = false;
    Game game_;
};

}  // namespace blackjack::environments
