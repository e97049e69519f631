#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <random>

#if defined(__GLIBC__) || defined(__APPLE__)
#include <sys/random.h>
#endif

namespace blackjack {

namespace detail {

using ChaChaBlock = std::array<std::uint32_t, 16>;

/// The block function of RFC 8439. `tail` is the block counter and the nonce.
constexpr ChaChaBlock chacha20_block(const std::array<std::uint32_t, 8>& key,
                                     const std::array<std::uint32_t, 4>& tail) {
    const ChaChaBlock input{0x61707865, 0x3320646e, 0x79622d32, 0x6b206574, key[0], key[1],
                            key[2],     key[3],     key[4],     key[5],     key[6], key[7],
                            tail[0],    tail[1],    tail[2],    tail[3]};
    ChaChaBlock x = input;
    const auto mix = [](std::uint32_t& a, std::uint32_t& b, std::uint32_t& c, std::uint32_t& d) {
        a += b;
        d = std::rotl(d ^ a, 16);
        c += d;
        b = std::rotl(b ^ c, 12);
        a += b;
        d = std::rotl(d ^ a, 8);
        c += d;
        b = std::rotl(b ^ c, 7);
    };
    for (int double_round = 0; double_round < 10; ++double_round) {
        mix(x[0], x[4], x[8], x[12]);
        mix(x[1], x[5], x[9], x[13]);
        mix(x[2], x[6], x[10], x[14]);
        mix(x[3], x[7], x[11], x[15]);
        mix(x[0], x[5], x[10], x[15]);
        mix(x[1], x[6], x[11], x[12]);
        mix(x[2], x[7], x[8], x[13]);
        mix(x[3], x[4], x[9], x[14]);
    }
    for (std::size_t i = 0; i < x.size(); ++i) x[i] += input[i];
    return x;
}

}  // namespace detail

/// The built-in generator: the ChaCha20 key stream, with a 64-bit block counter and a zero nonce.
class ChaCha20 {
public:
    using result_type = std::uint32_t;
    using Key = std::array<std::uint32_t, 8>;

    /// Keyed by the operating system.
    ChaCha20() : ChaCha20(random_key()) {}

    /// The seed is the first eight bytes of the key, lowest first, and the rest are zero.
    constexpr explicit ChaCha20(std::uint64_t seed)
        : ChaCha20(Key{static_cast<std::uint32_t>(seed), static_cast<std::uint32_t>(seed >> 32)}) {}

    /// Resumes the stream of `key` after `position` words.
    constexpr explicit ChaCha20(const Key& key, std::uint64_t position = 0)
        : key_(key), position_(position) {
        if (position_ % block_.size() != 0) refill();
    }

    // The parentheses keep the macros of <windows.h> away.
    static constexpr result_type(min)() { return 0; }
    static constexpr result_type(max)() { return 0xFFFFFFFF; }

    constexpr result_type operator()() {
        const auto word = static_cast<std::size_t>(position_ % block_.size());
        if (word == 0) refill();
        ++position_;
        return block_[word];
    }

    constexpr const Key& key() const { return key_; }
    constexpr std::uint64_t position() const { return position_; }

private:
    static Key random_key() {
        Key key{};
#if defined(__GLIBC__) || defined(__APPLE__)
        // libstdc++'s random_device would ask the processor instead.
        if (getentropy(key.data(), sizeof key) == 0) return key;
#endif
        std::random_device device;
        for (std::uint32_t& word : key) word = device();
        return key;
    }

    constexpr void refill() {
        const std::uint64_t counter = position_ / block_.size();
        block_ = detail::chacha20_block(key_, {static_cast<std::uint32_t>(counter),
                                               static_cast<std::uint32_t>(counter >> 32), 0, 0});
    }

    Key key_;
    std::uint64_t position_ = 0;
    detail::ChaChaBlock block_{};
};

}  // namespace blackjack
