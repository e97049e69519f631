#pragma once

// What the tables of both learning environments share.

#include <blackjack/detail/base/compiler.hpp>
#include <cstdint>

namespace blackjack::environments {

/// A borrowed source of 32 uniform bits.
struct Words {
    std::uint32_t (*next)(void*) = nullptr;
    void* state = nullptr;

    std::uint32_t operator()() const { return next(state); }
};

/// A hint that this memory will soon be read. GCC drops a call to a function that only hints, so
/// those are all inlined.
BLACKJACK_INLINE void prefetch_line([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
    __builtin_prefetch(address);
#endif
}

/// What an action brought.
struct Transition {
    double reward = 0;
    bool terminated = false;
};

}  // namespace blackjack::environments
