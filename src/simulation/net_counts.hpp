#pragma once

#include <algorithm>
#include <array>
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
          near_((width_ * (counted ? count_values : flat_rows)) + 1) {}

    /// Adds each net whose mask is all ones. All but the last step runs in vectors.
    template <std::size_t Size>
    BLACKJACK_INLINE void add_each(const std::array<std::uint32_t, Size>& buckets,
                                   const std::array<int, Size>& nets,
                                   const std::array<std::uint32_t, Size>& masks) {
        const auto reach = static_cast<int>(reach_);
        const auto width = static_cast<std::uint32_t>(width_);
        const bool counted = stride_ != 0;
        const auto spare = static_cast<std::uint32_t>(near_.size() - 1);
        std::array<std::uint32_t, Size> cells;
        std::uint32_t any_far = 0;
        for (std::size_t i = 0; i < Size; ++i) {
            const auto place = static_cast<std::uint32_t>(nets[i] + reach);
            const std::uint32_t taken = masks[i] & (place < width ? ~0U : 0U);
            const auto row = static_cast<std::uint32_t>(counted ? buckets[i] : i % flat_rows);
            cells[i] = (((row * width) + place) & taken) | (spare & ~taken);
            any_far |= masks[i] & ~taken;
        }
        for (std::size_t i = 0; any_far != 0 && i < Size; ++i) {
            if (masks[i] != 0 && cells[i] == spare) add_far(buckets[i], nets[i], 1);
        }
        for_each_place(cells.data(), Size,
                       [all = near_.data()](std::size_t /*i*/, std::size_t at) { ++all[at]; });
    }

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
    // Without a count most nets are one of two, and each addition to a cell waits for the last.
    static constexpr std::size_t flat_rows = 8;

    BLACKJACK_COLD void add_far(std::size_t bucket, Money net, std::uint32_t times) {
        if (times > 0) far_[{stride_ == 0 ? bucket_of(0) : bucket, net}] += times;
    }

    Money reach_;
    std::size_t width_;
    std::size_t stride_;
    std::vector<std::uint32_t> near_;  // The last is spare, for what is not to be counted.
    std::map<std::pair<std::size_t, Money>, std::int64_t> far_;
};

}  // namespace blackjack::detail
