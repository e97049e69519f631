#pragma once

#include <cstddef>

namespace blackjack::detail {

#if defined(__GNUC__)

/// As many numbers as fit a register of so many bytes, with arithmetic on all at once.
template <class Number, std::size_t Bytes>
struct VectorOf {
    // NOLINTNEXTLINE(modernize-use-using): GCC drops the attribute from an alias.
    typedef Number Type __attribute__((vector_size(Bytes), may_alias));
};

#else

/// Without vector extensions a vector is one number, and the same loops take more turns.
template <class Number, std::size_t Bytes>
struct VectorOf {
    using Type = Number;
};

#endif

}  // namespace blackjack::detail
