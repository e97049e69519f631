#pragma once

#include <cstddef>
#include <iterator>

#include "detail/table/table.hpp"
#include "event.hpp"

namespace blackjack {

/// The events of a game's round so far. This reads from the game, so use it before the next call
/// that changes the game; each `Event` that it gives is yours to keep.
class Events {
public:
    class Iterator {
    public:
        using iterator_category = std::input_iterator_tag;
        using value_type = Event;
        using difference_type = std::ptrdiff_t;
        using pointer = void;
        using reference = Event;

        Iterator() = default;
        Iterator(const detail::Table* table, std::size_t index) : table_(table), index_(index) {}
        Event operator*() const { return table_->event(index_); }
        Iterator& operator++() {
            ++index_;
            return *this;
        }
        Iterator operator++(int) { return {table_, index_++}; }
        bool operator==(const Iterator&) const = default;

    private:
        const detail::Table* table_ = nullptr;
        std::size_t index_ = 0;
    };

    explicit Events(const detail::Table& table) : table_(&table) {}

    std::size_t size() const { return table_->log().size(); }
    bool empty() const { return size() == 0; }
    Iterator begin() const { return {table_, 0}; }
    Iterator end() const { return {table_, size()}; }

    /// `index` must be below `size()`.
    Event operator[](std::size_t index) const { return table_->event(index); }

private:
    const detail::Table* table_;
};

}  // namespace blackjack
