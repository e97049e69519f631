#pragma once

// Round::load, which reads what Game::history wrote.

#include <string_view>

#include "detail/formats/history_format.hpp"
#include "round.hpp"

namespace blackjack {

inline Result<Round> Round::load(std::string_view history) {
    const Result<detail::RecordedRound> replayed = detail::RecordedRound::load(history);
    if (!replayed) return replayed.status();
    return replayed->round();
}

}  // namespace blackjack
