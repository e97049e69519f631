#pragma once

#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <optional>
#include <string_view>

#include "detail/base/names.hpp"
#include "money.hpp"
#include "status.hpp"

namespace blackjack {

/// What a seat can answer. Later releases may add to the end.
enum class Action : std::uint8_t {
    stand,
    decline,
    hit,
    double_,
    split,
    surrender,
    insure,
    even_money,
    switch_
};

/// What a seat is asked. Later releases may add to the end.
enum class Question : std::uint8_t { play, insurance, even_money, early_surrender, switch_ };

/// How a hand ended. Later releases may add to the end.
enum class Outcome : std::uint8_t {
    win,
    lose,
    push,
    bust,
    natural,
    surrender,
    charlie,
    even_money,
    bonus
};

namespace detail {

template <>
inline constexpr auto names<Action> = name_list("stand", "decline", "hit", "double", "split",
                                                "surrender", "insure", "even_money", "switch");
template <>
inline constexpr auto names<Question> =
    name_list("play", "insurance", "even_money", "early_surrender", "switch");
template <>
inline constexpr auto names<Outcome> = name_list("win", "lose", "push", "bust", "natural",
                                                 "surrender", "charlie", "even_money", "bonus");

}  // namespace detail

inline Result<Action> parse_action(std::string_view text) {
    return detail::parse_name<Action>("the action", text);
}

/// An action with its amount, where the rules let a seat double or insure for less.
struct Move {
    /// Stakes as much as the action and the bankroll allow.
    constexpr Move(Action chosen) : action(chosen) {}
    constexpr Move(Action chosen, std::optional<Money> staked) : action(chosen), amount(staked) {}
    Move(Action chosen, std::floating_point auto staked) = delete;  // Money is whole.

    Action action;
    std::optional<Money> amount;

    constexpr bool operator==(const Move&) const = default;
};

/// A set of actions. It iterates in the order of `Action`, so the passive choice comes first.
class Actions {
public:
    class Iterator {
    public:
        using iterator_category = std::input_iterator_tag;
        using value_type = Action;
        using difference_type = std::ptrdiff_t;
        using pointer = void;
        using reference = Action;

        constexpr Iterator() = default;
        constexpr explicit Iterator(std::uint32_t left) : left_(left) {}
        constexpr Action operator*() const { return static_cast<Action>(std::countr_zero(left_)); }
        constexpr Iterator& operator++() {
            left_ &= left_ - 1;
            return *this;
        }
        constexpr Iterator operator++(int) {
            const Iterator before = *this;
            ++*this;
            return before;
        }
        constexpr bool operator==(const Iterator&) const = default;

    private:
        std::uint32_t left_ = 0;
    };

    constexpr Actions() = default;
    constexpr Actions(std::initializer_list<Action> actions) {
        for (const Action action : actions) bits_ |= bit(action);
    }

    /// The set whose `bits()` are these.
    static constexpr Actions from_bits(std::uint32_t bits) {
        Actions actions;
        actions.bits_ = bits;
        return actions;
    }

    /// Bit n stands for the action numbered n.
    constexpr std::uint32_t bits() const { return bits_; }
    constexpr bool contains(Action action) const { return (bits_ & bit(action)) != 0; }
    constexpr bool empty() const { return bits_ == 0; }
    constexpr std::size_t size() const { return static_cast<std::size_t>(std::popcount(bits_)); }
    constexpr Iterator begin() const { return Iterator(bits_); }
    constexpr Iterator end() const { return {}; }

    /// The first action, `stand` or `decline` where these are the legal ones. Not for an empty set.
    constexpr Action front() const { return *begin(); }

    constexpr Actions with(Actions more) const { return from_bits(bits_ | more.bits_); }
    constexpr Actions without(Actions barred) const { return from_bits(bits_ & ~barred.bits_); }

    constexpr bool operator==(const Actions&) const = default;

private:
    static constexpr std::uint32_t bit(Action action) {
        return detail::is_known(action) ? std::uint32_t{1} << static_cast<unsigned>(action) : 0;
    }

    std::uint32_t bits_ = 0;
};

}  // namespace blackjack
