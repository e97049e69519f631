#pragma once

#include <algorithm>
#include <blackjack/rules.hpp>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "count_scale.hpp"
#include "scattered.hpp"

namespace blackjack::detail {

/// How often each net came at each count, in one block. Nets are on a bet of `exact_bet`.
class NetCounts {
public:
    /// Nets within `reach` of 0 are the quickest to add.
    NetCounts(bool counted, Money reach)
        : reach_(std::min<Money>(reach, 1024)),
          width_(static_cast<std::size_t>((2 * reach_) + 1)),
          stride_(counted ? width_ : 0),
          near_(width_ * (counted ? count_values : 1)) {}

    /// Notes many nets, to add them at once, which is quicker. It needs room for each.
    class Queue {
    public:
        BLACKJACK_INLINE Queue(NetCounts& counts, std::uint32_t* room)
            : counts_(counts),
              reach_(counts.reach_),
              width_(counts.width_),
              stride_(counts.stride_),
              first_(room),
              next_(room) {}

        BLACKJACK_INLINE void add(std::size_t bucket, Money net) {
            const auto place = static_cast<std::uint64_t>(net + reach_);
            if (place >= width_) [[unlikely]] {
                return counts_.add_far(bucket, net, 1);
            }
            *next_++ = static_cast<std::uint32_t>((bucket * stride_) + place);
        }

        BLACKJACK_INLINE void close() {
            for_each_place(
                first_, static_cast<std::size_t>(next_ - first_),
                [cells = counts_.near_.data()](std::size_t /*i*/, std::size_t at) { ++cells[at]; });
        }

    private:
        NetCounts& counts_;
        Money reach_;
        std::size_t width_;
        std::size_t stride_;
        std::uint32_t* first_;
        std::uint32_t* next_;
    };

    BLACKJACK_INLINE void add(std::size_t bucket, Money net, std::uint32_t times = 1) {
        const auto place = static_cast<std::uint64_t>(net + reach_);
        if (place >= width_) [[unlikely]] {
            return add_far(bucket, net, times);
        }
        near_[(bucket * stride_) + static_cast<std::size_t>(place)] += times;
    }

    /// Calls `visit(bucket, net, times)` for each net that came.
    template <class Visit>
    void for_each(const Visit& visit) const {
        for (std::size_t row = 0; row < near_.size() / width_; ++row) {
            for (std::size_t place = 0; place < width_; ++place) {
                const std::int64_t times = near_[(row * width_) + place];
                if (times == 0) continue;
                visit(stride_ == 0 ? bucket_of(0) : row, static_cast<Money>(place) - reach_, times);
            }
        }
        for (const auto& [at, times] : far_) visit(at.first, at.second, times);
    }

private:
    BLACKJACK_COLD void add_far(std::size_t bucket, Money net, std::uint32_t times) {
        if (times > 0) far_[{stride_ == 0 ? bucket_of(0) : bucket, net}] += times;
    }

    Money reach_;
    std::size_t width_;
    std::size_t stride_;
    std::vector<std::uint32_t> near_;
    std::map<std::pair<std::size_t, Money>, std::int64_t> far_;
};

}  // namespace blackjack::detail
