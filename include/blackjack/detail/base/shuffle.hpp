#pragma once

// Unbiased draws, written out here because those of standard libraries differ from one another.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <utility>

#include "compiler.hpp"

namespace blackjack::detail {

/// A sound generator is rejected this often in a row with a chance below 2^-64. Giving up then is
/// what keeps a stuck one from hanging a shuffle.
inline constexpr int most_rejections = 64;

/// 32 uniform bits from a generator of any range.
template <class Generator>
std::uint32_t uniform_word(Generator& generator) {
    constexpr auto lowest = static_cast<std::uint64_t>((Generator::min)());
    constexpr auto span = static_cast<std::uint64_t>((Generator::max)()) - lowest;
    if constexpr (span >= 0xFFFFFFFF && (span & (span + 1)) == 0) {
        return static_cast<std::uint32_t>(generator() - lowest);
    } else {
        // Keep as many bits as the range holds whole, and reject the values left over at its top.
        constexpr int bits = (std::min)(32, static_cast<int>(std::bit_width(span + 1)) - 1);
        constexpr std::uint64_t mask = (std::uint64_t{1} << bits) - 1;
        constexpr std::uint64_t accepted = (span + 1) & ~mask;
        std::uint64_t word = 0;
        for (int filled = 0; filled < 32; filled += bits) {
            std::uint64_t value = generator() - lowest;
            for (int tries = 0; value >= accepted && tries < most_rejections; ++tries) {
                value = generator() - lowest;
            }
            word = (word << bits) | (value & mask);
        }
        return static_cast<std::uint32_t>(word);
    }
}

/// This word, or the next that is not one of those left over by `bound`.
template <class Words>
BLACKJACK_COLD std::uint32_t unbiased_word(Words& next_word, std::uint32_t word,
                                           std::uint32_t bound) {
    const std::uint32_t left_over = (0U - bound) % bound;
    for (int tries = 0; word * bound < left_over && tries < most_rejections; ++tries) {
        word = next_word();
    }
    return word;
}

/// Uniform numbers, each below its bound, all from one word. The bounds' product fits 32 bits.
/// This is Lemire's multiply-and-reject, batched as by Brackett-Rozinsky and Lemire (2024).
template <class Words, class... Bounds>
BLACKJACK_INLINE auto uniform_below(Words& next_word, Bounds... bounds) {
    const std::uint32_t product = (bounds * ...);
    std::uint32_t word = next_word();
    if (word * product < product) [[unlikely]] {
        word = unbiased_word(next_word, word, product);
    }
    const auto take = [&word](std::uint32_t bound) {
        const std::uint64_t scaled = std::uint64_t{word} * bound;
        word = static_cast<std::uint32_t>(scaled);
        return static_cast<std::uint32_t>(scaled >> 32);
    };
    return std::array{take(bounds)...};  // Braces run left to right.
}

/// Fisher-Yates from the back, three swaps to a word, for at most 1,625 items.
template <class Item, class Words>
void shuffle(std::span<Item> items, Words& next_word) {
    auto left = static_cast<std::uint32_t>(items.size());
    for (Item* end = items.data() + left; left >= 3; left -= 3, end -= 3) {
        const auto picks = uniform_below(next_word, left, left - 1, left - 2);
        std::swap(end[-1], items[picks[0]]);
        std::swap(end[-2], items[picks[1]]);
        std::swap(end[-3], items[picks[2]]);
    }
    if (left == 2) std::swap(items[1], items[uniform_below(next_word, left)[0]]);
}

}  // namespace blackjack::detail
