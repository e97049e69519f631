#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>
#include <random>

#if defined(__GLIBC__) && (__GLIBC__ > 2 || __GLIBC_MINOR__ >= 25) && __has_include(<sys/random.h>)
#define BLACKJACK_HAS_GETENTROPY
#include <sys/random.h>
#endif

namespace blackjack::detail {

/// 256 bits from the operating system. A plain `random_device` may ask the processor instead.
inline std::array<std::uint32_t, 8> system_entropy() {
    std::array<std::uint32_t, 8> words{};
#if defined(__APPLE__)
    arc4random_buf(words.data(), sizeof words);  // iOS has no getentropy.
#else
#if defined(BLACKJACK_HAS_GETENTROPY)
    if (getentropy(words.data(), sizeof words) == 0) return words;
#endif
#if defined(__unix__)
    std::random_device device("/dev/urandom");
#else
    std::random_device device;
#endif
    for (std::uint32_t& word : words) word = device();
#endif
    return words;
}

}  // namespace blackjack::detail
