#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <functional>
#include <memory>
#include <type_traits>
#include <utility>

#include "chacha20.hpp"
#include "detail/base/shuffle.hpp"

namespace blackjack {

namespace detail {

template <class Generator>
concept BitGenerator = requires(Generator& generator) {
    { generator() } -> std::unsigned_integral;
    requires(Generator::min)() < (Generator::max)();
};

class DealingShoe;

}  // namespace detail

/// 256 bits that decide a shoe by themselves. docs/shuffling.md has the way from key to cards.
using Key = std::array<std::uint8_t, 32>;

/// Where a deck's randomness comes from: the built-in ChaCha20, or a generator of your own.
class Rng {
public:
    /// ChaCha20, keyed by the operating system.
    Rng() = default;

    /// ChaCha20 from a seed, which deals the same cards on every platform and in every language.
    explicit Rng(std::uint64_t seed) : built_in_(seed) {}
    Rng(const ChaCha20& generator) : built_in_(generator) {}

    /// Takes over any uniform random bit generator. Copies of this `Rng` share it.
    template <detail::BitGenerator Generator>
    Rng(Generator generator) : Rng(std::in_place, std::move(generator)) {}

    /// Borrows a generator, which must outlive every copy: `Rng(std::ref(generator))`.
    template <detail::BitGenerator Generator>
    Rng(std::reference_wrapper<Generator> generator) : Rng(std::in_place, generator) {}

    /// ChaCha20 with this key, from the start of its stream.
    static Rng from_key(const Key& key) {
        ChaCha20::Key words{};
        for (std::size_t i = 0; i < key.size(); ++i) {
            words[i / 4] |= std::uint32_t{key[i]} << (8 * (i % 4));
        }
        return ChaCha20(words);
    }

    /// The built-in generator, or null if another was injected.
    const ChaCha20* built_in() const { return injected_ ? nullptr : &built_in_; }

    /// 32 uniform bits.
    std::uint32_t operator()() { return injected_ ? draw_(injected_.get()) : built_in_(); }

private:
    friend class detail::DealingShoe;

    /// Calls `job` with the source of words, so that a long job asks only once which it is.
    template <class Job>
    void use(const Job& job) {
        if (injected_) return job(*this);
        job(built_in_);
    }

    template <class Held>
    Rng(std::in_place_t /*tag*/, Held held)
        : built_in_(0),
          injected_(std::make_shared<Held>(std::move(held))),
          draw_([](void* pointer) {
              std::unwrap_reference_t<Held>& generator = *static_cast<Held*>(pointer);
              return detail::uniform_word(generator);
          }) {}

    ChaCha20 built_in_;
    std::shared_ptr<void> injected_;
    std::uint32_t (*draw_)(void*) = nullptr;
};

}  // namespace blackjack
