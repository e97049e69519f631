#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace blackjack::environments {

/// The game of Gymnasium's Blackjack-v1, as look-up tables that are filled by walking `Round`.
/// Cards are their values, from 1 to 10.
class ClassicGame {
public:
    /// An index into `players()` or `dealers()`. 0 is a hand with no cards.
    using State = std::uint8_t;

    struct HandState {
        int total = 0;
        bool soft = false;
        bool natural = false;
        bool finished = false;  ///< It takes no further card.
        std::array<State, 11> after{};
    };

    /// The game with Gymnasium's flags, of which `sab` overrides `natural`.
    static const ClassicGame& with(bool natural, bool sab);

    const std::vector<HandState>& players() const { return players_; }
    const std::vector<HandState>& dealers() const { return dealers_; }

    /// For a player who has bust, or who has stuck against a finished dealer.
    double reward(State player, State dealer) const {
        return rewards_[(player * dealers_.size()) + dealer];
    }

private:
    ClassicGame(bool natural, bool sab);

    std::vector<HandState> players_;
    std::vector<HandState> dealers_;
    std::vector<double> rewards_;
};

}  // namespace blackjack::environments
