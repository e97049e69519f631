#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>

namespace blackjack::detail {

/// A list that holds its items itself. The rules bound each use, so it is never overfilled.
template <class T, std::size_t Capacity>
class FixedVector {
public:
    constexpr std::size_t size() const { return size_; }
    constexpr bool empty() const { return size_ == 0; }
    constexpr const T* data() const { return items_.data(); }
    constexpr const T* begin() const { return data(); }
    constexpr const T* end() const { return data() + size_; }
    constexpr const T& operator[](std::size_t index) const { return items_[index]; }
    constexpr T& operator[](std::size_t index) { return items_[index]; }

    constexpr void clear() { size_ = 0; }
    constexpr void push_back(const T& item) {
        assert(size_ < Capacity);
        items_[size_++] = item;
    }

    /// The first `count` of these. Copying all is quicker than a loop, and needs room for all.
    template <std::size_t Size>
    constexpr void push_first(const std::array<T, Size>& items, std::size_t count) {
        assert(size_ + Size <= Capacity);
        for (std::size_t i = 0; i < Size; ++i) items_[size_ + i] = items[i];
        size_ += count;
    }

    friend constexpr bool operator==(const FixedVector& a, const FixedVector& b) {
        return std::equal(a.begin(), a.end(), b.begin(), b.end());
    }

private:
    std::size_t size_ = 0;
    std::array<T, Capacity> items_{};
};

}  // namespace blackjack::detail
