#pragma once

#include <blackjack/chacha20.hpp>
#include <blackjack/simulate.hpp>
#include <optional>
#include <span>

#include "../analysis/instruction_set.hpp"
#include "automaton.hpp"
#include "count_scale.hpp"
#include "lane_table.hpp"
#include "playbook.hpp"
#include "tally.hpp"

namespace blackjack::detail {

/// Some whole shoes with a random stream of their own, so that it matters not who plays them.
struct Block {
    std::int64_t index = 0;
    std::int64_t shoes = 0;
};

/// Hears of every card that the tuned path deals, so that tests can hold it to the rules.
class Witness {
public:
    virtual ~Witness() = default;
    virtual void shuffled(std::size_t table, bool whole) = 0;
    virtual void dealt(std::size_t table, Card card) = 0;
    virtual void settled(std::size_t table, int count, std::span<const int> nets) = 0;
};

/// What every block of a run shares.
struct Setup {
    Rules rules;
    int seats = 1;
    std::uint64_t seed = 0;
    int shoe_size = 0;
    int cards_before_cut = 0;  // Not counting the burn cards.
    std::optional<Count> count = {};
    std::optional<CountScale> scale = {};
    std::array<int, count_values> bets{};
    std::optional<Playbook> playbook = {};
    std::function<Action(const Game&)> player = {};
    std::optional<Automaton> automaton = {};
    std::optional<LaneTable> lane_table = {};
    InstructionSet instruction_set = InstructionSet::portable;

    ChaCha20 stream_of(const Block& block) const {
        const auto index = static_cast<std::uint64_t>(block.index);
        return ChaCha20({static_cast<std::uint32_t>(seed), static_cast<std::uint32_t>(seed >> 32),
                         static_cast<std::uint32_t>(index), static_cast<std::uint32_t>(index >> 32),
                         1});
    }
};

/// Chris Doty-Humphrey's SFC64, which vectors run well as it needs no multiplication.
BLACKJACK_INLINE std::uint64_t next_random(std::uint64_t& a, std::uint64_t& b, std::uint64_t& c,
                                           std::uint64_t counter) {
    const std::uint64_t result = a + b + counter;
    a = b ^ (b >> 11);
    b = c + (c << 3);
    c = ((c << 24) | (c >> 40)) + result;
    return result;
}

inline std::uint64_t wide_word(ChaCha20& stream) {
    const std::uint64_t low = stream();
    return low | std::uint64_t{stream()} << 32;
}

/// How many tables of one seat are dealt side by side.
inline constexpr std::size_t lanes = 128;

template <class T>
struct alignas(64) PerLane : std::array<T, lanes> {};

void play_in_lanes(const Setup& setup, const Block& block, Tally& tally, Witness* witness);
void play_full_table(const Setup& setup, const Block& block, Tally& tally, Witness* witness);
Status play_games(const Setup& setup, const Block& block, Tally& tally);

}  // namespace blackjack::detail
