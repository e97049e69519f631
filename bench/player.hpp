#pragma once

#include <array>
#include <blackjack/analysis.hpp>
#include <string>

namespace bench {

/// Basic strategy as a host would keep it: a table that is asked with what any API gives.
class Player {
public:
    Player() {
        const blackjack::Strategy basic = blackjack::Strategy::basic().value();
        for (std::size_t up = 1; up <= 10; ++up) {
            const auto cell = [&](const char* kind, const std::string& which) {
                return basic.cell(kind + which, label(up)).value();
            };
            for (std::size_t total = 4; total <= 21; ++total) {
                hard_[up][total] = cell("hard ", std::to_string(total));
                if (total >= 12) soft_[up][total] = cell("soft ", std::to_string(total));
            }
            for (std::size_t card = 1; card <= 10; ++card) {
                splits_[up][card] = cell("pair ", label(card)) == blackjack::Code::P;
            }
        }
    }

    /// `up` and `first` are the values of the dealer's card and the hand's first, from 1 to 10.
    blackjack::Action choose(blackjack::Actions legal, int up, int first, int value,
                             bool soft) const {
        using blackjack::Action;
        using blackjack::Code;
        const auto column = static_cast<std::size_t>(up);
        if (legal.contains(Action::split) && splits_[column][static_cast<std::size_t>(first)]) {
            return Action::split;
        }
        const Code code = (soft ? soft_ : hard_)[column][static_cast<std::size_t>(value)];
        if (code == Code::S || !legal.contains(Action::hit)) return legal.front();
        if (code != Code::H && legal.contains(Action::double_)) return Action::double_;
        return code == Code::Ds ? Action::stand : Action::hit;
    }

private:
    static std::string label(std::size_t value) { return value == 1 ? "A" : std::to_string(value); }

    using Codes = std::array<std::array<blackjack::Code, 22>, 11>;
    Codes hard_{};
    Codes soft_{};
    std::array<std::array<bool, 11>, 11> splits_{};
};

}  // namespace bench
