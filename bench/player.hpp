#pragma once

#include <array>
#include <blackjack/analysis.hpp>
#include <string>

namespace bench {

/// Basic strategy as a host would keep it: a table that is asked with what any API gives.
class Player {
public:
    using Action = blackjack::Action;
    Player() {
        const blackjack::Strategy basic = blackjack::Strategy::basic().value();
        for (std::size_t up = 1; up <= 10; ++up) {
            const auto cell = [&](const char* kind, const std::string& which) {
                return basic.cell(kind + which, label(up)).value();
            };
            for (std::size_t total = 4; total <= 21; ++total) {
                moves_[up][0][total] = moves_of(cell("hard ", std::to_string(total)));
                if (total >= 12)
                    moves_[up][1][total] = moves_of(cell("soft ", std::to_string(total)));
            }
            for (std::size_t card = 1; card <= 10; ++card) {
                splits_[up][card] = cell("pair ", label(card)) == blackjack::Code::P;
            }
        }
    }

    /// `up` and `first` are the values of the dealer's card and the hand's first, from 1 to 10.
    Action choose(blackjack::Actions legal, int up, int first, int value, bool soft) const {
        const auto column = static_cast<std::size_t>(up);
        if (!legal.contains(Action::hit)) return legal.front();
        if (legal.contains(Action::split) && splits_[column][static_cast<std::size_t>(first)]) {
            return Action::split;
        }
        const Moves& moves = moves_[column][soft ? 1 : 0][static_cast<std::size_t>(value)];
        return moves[legal.contains(Action::double_) ? 1 : 0];
    }

private:
    static std::string label(std::size_t value) { return value == 1 ? "A" : std::to_string(value); }

    /// Where doubling is barred, and where it is not.
    using Moves = std::array<Action, 2>;

    static Moves moves_of(blackjack::Code code) {
        using blackjack::Code;
        const Action plain = code == Code::S || code == Code::Ds ? Action::stand : Action::hit;
        return {plain, code == Code::Dh || code == Code::Ds ? Action::double_ : plain};
    }

    std::array<std::array<std::array<Moves, 22>, 2>, 11> moves_{};
    std::array<std::array<bool, 11>, 11> splits_{};
};

}  // namespace bench
