#pragma once

#include <blackjack/detail/base/compiler.hpp>
#include <cstddef>
#include <cstdint>
#include <cstring>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace blackjack::detail {

/// A bit for each of 64 lanes whose flag is negative.
BLACKJACK_INLINE std::uint64_t gather_flags(const std::int16_t* flags) {
    std::uint64_t bits = 0;
#ifdef __SSE2__
    for (std::size_t i = 0; i < 64; i += 16) {
        const __m128i low = _mm_load_si128(reinterpret_cast<const __m128i*>(flags + i));
        const __m128i high = _mm_load_si128(reinterpret_cast<const __m128i*>(flags + i + 8));
        bits |= static_cast<std::uint64_t>(_mm_movemask_epi8(_mm_packs_epi16(low, high))) << i;
    }
#else
    for (std::size_t i = 0; i < 64; i += 4) {
        std::uint64_t part = 0;
        std::memcpy(&part, flags + i, sizeof part);
        bits |= ((part & 0x8000800080008000) * 0x0000200040008001) >> 60 << i;
    }
#endif
    return bits;
}

}  // namespace blackjack::detail
