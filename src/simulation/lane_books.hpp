#pragma once

#include <array>
#include <cstdint>

#include "scattered.hpp"
#include "setup.hpp"

namespace blackjack::detail {

/// The bets and the results of one block's lanes. Each lane is a batch of the tally.
template <bool Counted>
class LaneBooks {
public:
    explicit LaneBooks(const Setup& setup) : setup_(setup), packed_(*setup.packed), nets_(setup) {
        for (std::size_t bucket = 0; Counted && bucket < count_values; ++bucket) {
            for (std::size_t i = 1; i < packed_.simple_nets().size(); ++i) {
                worth_[(bucket * nets) + i] = one_round_with(packed_.simple_nets()[i], bucket);
            }
        }
    }

    BLACKJACK_INLINE void place_bets(const PerLane<std::int16_t>& running,
                                     const PerLane<std::int16_t>& unseen) {
        const CountScale& scale = *setup_.scale;
        PerLane<std::uint32_t>
            lines;  // A local cannot overlap the scale, which stays in registers.
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            const int count = scale.value_in_lanes(running[lane], unseen[lane]);
            lines[lane] = static_cast<std::uint32_t>(bucket_of(count)) * nets;
        }
        lines_ = lines;
    }

    int count_at_bet(std::size_t lane) const { return count_of(bucket(lane)); }

    /// Every lane at once, which is quicker than finding those that have a key.
    BLACKJACK_INLINE void add_simple_rounds(const PerLane<std::int16_t>& keys) {
        const std::uint8_t* const numbers = packed_.simple_numbers();
        PerLane<std::uint16_t> places;
        for (std::size_t first = 0; first < lanes; first += 16) {
            for (std::size_t lane = first; lane < first + 16; ++lane) {
                places[lane] = numbers[static_cast<std::uint16_t>(keys[lane])];
            }
        }
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            places[lane] =
                static_cast<std::uint16_t>(places[lane] + (Counted ? lines_[lane] : lane * nets));
        }
        for_each_place(places.data(), lanes, [this](std::size_t lane, std::size_t at) {
            ++times_[at];
            if (Counted) totals_[lane] += worth_[at];
        });
    }

    void add_round(std::size_t lane, int net) {
        add_to_sums(bucket(lane), net, 1);
        totals_[lane] += one_round_with(net, bucket(lane));
    }

    void close(const Block& block, Tally& tally) {
        for (std::size_t line = 0; line < times_.size() / nets; ++line) {
            for (std::size_t i = 1; i < packed_.simple_nets().size(); ++i) {
                const int net = packed_.simple_nets()[i];
                const std::uint32_t times = times_[(line * nets) + i];
                add_to_sums(Counted ? line : bucket_of(0), net, times);
                if (!Counted) totals_[line] += times * one_round_with(net, bucket_of(0));
            }
        }
        for (const std::int64_t total : totals_) {
            const std::int64_t rounds = total & (rounds_in_a_total - 1);
            if (rounds > 0) tally.batches.add(rounds, (total - rounds) / rounds_in_a_total);
        }
        nets_.add_to(tally, block);
    }

private:
    static constexpr std::uint32_t nets = PackedAutomaton::most_simple_nets;

    // A lane's net and its number of rounds share a word, the net above.
    static constexpr std::int64_t rounds_in_a_total = 1 << 16;
    std::int64_t one_round_with(std::int64_t net, std::size_t at_bucket) const {
        return (net * setup_.ramp.bets[at_bucket] * rounds_in_a_total) + 1;
    }

    std::size_t bucket(std::size_t lane) const {
        return Counted ? lines_[lane] / nets : bucket_of(0);
    }

    void add_to_sums(std::size_t at_bucket, Money net, std::uint32_t times) {
        nets_.hands.add(at_bucket, net, times);
        nets_.rounds.add(at_bucket, net, times);
    }

    // How often each simple net came, in a line for each count. With flat bets there is a line for
    // each lane instead, which then also gives the lane's total.
    using Times = std::conditional_t<Counted, std::uint32_t, std::uint16_t>;
    std::array<Times, (Counted ? count_values : lanes) * nets> times_{};
    std::array<std::int64_t, count_values * nets> worth_{};  // What one adds to a lane's total.
    PerLane<std::uint32_t> lines_{};
    PerLane<std::int64_t> totals_{};
    const Setup& setup_;
    const PackedAutomaton& packed_;
    BlockNets nets_;
};

}  // namespace blackjack::detail
