#pragma once

// Every sum is an integer, so results add up to the same bits in any order.

#include <array>
#include <blackjack/simulate.hpp>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "count_scale.hpp"

namespace blackjack::detail {

/// A signed sum of 128 bits, since not every compiler has such a type.
struct WideSum {
    std::uint64_t low = 0;
    std::uint64_t high = 0;

    void add(const WideSum& more) {
        low += more.low;
        high += more.high + (low < more.low ? 1 : 0);
    }
    void add(std::int64_t more) {
        add(WideSum{static_cast<std::uint64_t>(more), more < 0 ? ~std::uint64_t{0} : 0});
    }
    void add_product(std::int64_t a, std::int64_t b);
    double to_double() const;
};

/// The rounds of one block that began at one count. Nets are on a bet of `exact_bet`.
struct BlockSums {
    std::int64_t rounds = 0;
    std::int64_t net = 0;
    std::int64_t squares = 0;        // Of each seat's net.
    std::int64_t table_squares = 0;  // Of all the seats' net together.
    std::int64_t wins = 0;
    std::int64_t losses = 0;

    BLACKJACK_INLINE void add_seat(std::int64_t seat_net, std::int64_t times = 1) {
        net += times * seat_net;
        squares += times * seat_net * seat_net;
        wins += seat_net > 0 ? times : 0;
        losses += seat_net < 0 ? times : 0;
    }

    void add_round(std::int64_t table_net, std::int64_t times = 1) {
        rounds += times;
        table_squares += times * table_net * table_net;
    }
};

using BlockSumsByCount = std::array<BlockSums, count_values>;

struct Tally {
    struct AtCount {
        WideSum rounds, net, squares, table_squares, wins, losses;
    };

    /// A batch is whole shoes, so batches are independent though rounds are not. Their nets are
    /// weighted by the bets.
    struct Batches {
        WideSum count, net_squares, net_by_rounds, rounds_squares;
    };

    std::int64_t blocks = 0;
    std::int64_t shoes = 0;
    std::int64_t rounds = 0;
    Batches batches;
    std::array<AtCount, count_values> by_count;

    void add_batch(std::int64_t batch_rounds, std::int64_t net);
    void add_block(std::int64_t block_shoes, const BlockSumsByCount& sums);
    void add(const Tally& other);

    /// For sending between processes, and for pickles, whose format this therefore is.
    std::vector<std::uint64_t> to_words() const;
    static Result<Tally> from_words(std::span<const std::uint64_t> words);
};

/// All that a result is worked out from.
struct Findings {
    std::string setup;  // Equal for runs that may be added.
    std::vector<std::uint64_t> seeds;
    int seats = 1;
    Money exact_bet = 2;
    Engine engine = Engine::tuned;
    bool counted = false;
    std::array<int, count_values> bets{};
    Tally tally;

    static const Findings& of(const SimulationResult& result) { return *result.findings_; }
};

}  // namespace blackjack::detail
