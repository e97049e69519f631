#pragma once

#include <array>
#include <blackjack/game.hpp>
#include <string>
#include <string_view>

#include "episode.hpp"

namespace blackjack::environments {

/// One seat of Casino-v0, at a `Game` with its own shoe. An episode is one round.
class CasinoTable {
public:
    /// The actions by their numbers, which never change. Stand and hit are as in Blackjack-v1, and
    /// the passive choice is always the lowest legal number.
    static constexpr std::array numbered{Action::stand, Action::hit,     Action::double_,
                                         Action::split, Action::decline, Action::surrender,
                                         Action::insure};
    static constexpr int actions = numbered.size();

    /// Ten fields for the agent, as docs/learning.md lists them; a bit for each legal action's
    /// number; whether the last action was illegal; and the unseen cards of each value.
    using Observation = std::array<int, 22>;

    CasinoTable(const Rules& rules, bool shows_unseen);

    /// Deals a round, after calling off one that is in progress.
    void reset(const Words& words, bool new_shoe);

    /// An illegal action is played as the passive choice.
    Transition step(int action, const Words& words);

    /// How much of an `Observation` is filled in.
    std::size_t width() const { return shows_unseen_ ? Observation{}.size() : first_unseen; }
    Observation observe() const;

    /// What an agent would observe of a round's decision, were it dealt from a full shoe.
    static Observation observe_from_full_shoe(const Round& round);

    View view() const { return game_.view(); }
    std::string save() const { return game_.save(); }
    Status load(std::string_view text, bool playing);

private:
    static constexpr std::size_t first_unseen = 12;

    static void count_unseen(Observation& into, int decks, const CardCounts& seen);

    bool shows_unseen_;
    bool was_illegal_ = false;
    Game game_;
};

}  // namespace blackjack::environments
