#pragma once

// What the tables of both learning environments share.

#include <cstdint>

namespace blackjack::environments {

/// A borrowed source of 32 uniform bits.
struct Words {
    std::uint32_t (*next)(void*) = nullptr;
    void* state = nullptr;

    std::uint32_t operator()() const { return next(state); }
};

/// What an action brought.
struct Transition {
    double reward = 0;
    bool terminated = false;
};

}  // namespace blackjack::environments
