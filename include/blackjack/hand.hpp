#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "card.hpp"
#include "detail/base/names.hpp"
#include "status.hpp"

namespace blackjack {

/// `flexible`: one ace counts 11 where that does not bust the hand. `eleven`: every ace does.
enum class Aces : std::uint8_t { flexible, eleven };

namespace detail {

template <>
inline constexpr auto names<Aces> = name_list("flexible", "eleven");

/// What some cards add up to, and how their aces count.
class Total {
public:
    constexpr explicit Total(Aces aces = Aces::flexible) : Total(0, false, aces) {}

    constexpr Total(int value, bool soft, Aces aces)
        : bits_(static_cast<std::uint16_t>((value * 4) + (soft ? 2 : 0) +
                                           (aces == Aces::eleven ? 1 : 0))) {}

    /// With one more card of this value, from 1 to 10.
    constexpr Total plus(int card_value) const {
        const bool ace = card_value == 1;
        if (aces() == Aces::eleven) return {value() + (ace ? 11 : card_value), false, aces()};
        const int hard = low() + card_value;
        const bool is_soft = (soft() || ace) && hard <= 11;
        return {is_soft ? hard + 10 : hard, is_soft, aces()};
    }

    constexpr Total plus(Card card) const { return plus(card.value()); }

    /// The same by a table, which has no branch for a random card to upset. Not once busted.
    constexpr Total taking(Card card) const;

    constexpr int value() const { return bits_ / 4; }
    constexpr bool soft() const { return (bits_ & 2) != 0; }
    constexpr Aces aces() const { return (bits_ & 1) != 0 ? Aces::eleven : Aces::flexible; }
    constexpr bool busted() const { return value() > 21; }

    /// Twice the value, and one more if it is soft.
    constexpr unsigned value_and_soft() const { return bits_ / 2U; }

    /// With every flexible ace counted as one.
    constexpr int low() const { return soft() ? value() - 10 : value(); }

    constexpr bool operator==(const Total&) const = default;

private:
    friend struct TotalTable;

    std::uint16_t bits_;
};

/// `Total::plus` for each unbusted total and each card.
struct TotalTable {
    constexpr TotalTable() {
        for (std::size_t row = 0; row < next.size(); ++row) {
            Total total;
            total.bits_ = static_cast<std::uint16_t>(row);
            for (int index = 0; index < Card::count; index += 4) {
                const auto sum =
                    static_cast<std::uint8_t>(total.plus(Card::from_index(index)).bits_);
                std::fill_n(next[row].begin() + index, 4, sum);
            }
        }
    }

    std::array<std::array<std::uint8_t, 64>, std::size_t{22} * 4> next{};
};

inline constexpr TotalTable total_table;

BLACKJACK_INLINE constexpr Total Total::taking(Card card) const {
    Total total;
    total.bits_ = total_table.next[bits_][static_cast<std::size_t>(card.index())];
    return total;
}

}  // namespace detail

class Player;

/// The cards of one hand, and what they are worth.
class Hand {
public:
    /// Twenty-one aces and the card that busts them.
    static constexpr int max_cards = 22;

    constexpr Hand() = default;
    constexpr explicit Hand(Aces aces) : total_(aces) {}

    /// Reads cards such as "AS 6H".
    static Result<Hand> parse(std::string_view text, Aces aces = Aces::flexible) {
        const auto cards = parse_cards(text);
        return cards ? of(*cards, aces) : cards.status();
    }

    static Result<Hand> of(std::span<const Card> cards, Aces aces = Aces::flexible,
                           bool from_split = false) {
        Hand hand(aces);
        hand.origin_ = from_split ? Origin::split : Origin::dealt;
        for (const Card card : cards) {
            if (Status status = hand.add(card); !status) return status;
        }
        return hand;
    }

    /// Refused only past `max_cards`.
    constexpr Status add(Card card) {
        if (size_ == max_cards) return detail::invalid("a hand holds at most 22 cards");
        cards_[size_++] = card;
        total_ = total_.plus(card.value());
        return {};
    }

    constexpr std::span<const Card> cards() const BLACKJACK_BORROWED {
        return {cards_.data(), size()};
    }
    constexpr std::size_t size() const { return size_; }
    constexpr Aces aces() const { return total_.aces(); }

    /// The best total.
    constexpr int value() const { return total_.value(); }

    /// Whether an ace counts 11 and could still count 1.
    constexpr bool soft() const { return total_.soft(); }
    constexpr bool busted() const { return total_.busted(); }

    /// Whether this is 21 on the first two cards of a hand that was not split or switched.
    constexpr bool natural() const {
        return value() == 21 && size_ == 2 && origin_ == Origin::dealt;
    }
    constexpr bool from_split() const { return origin_ == Origin::split; }

    /// For the library's own use.
    friend constexpr detail::Total total_of(const Hand& hand) { return hand.total_; }

    constexpr bool operator==(const Hand& other) const {
        return total_ == other.total_ && origin_ == other.origin_ &&
               std::equal(cards().begin(), cards().end(), other.cards().begin(),
                          other.cards().end());
    }

private:
    friend class Player;
    friend class Round;

    enum class Origin : std::uint8_t { dealt, split, switched };

    constexpr Hand(Aces aces, Origin origin, Card first) : total_(aces), origin_(origin) {
        append(first);
    }

    /// For a hand that has not busted.
    BLACKJACK_INLINE constexpr void append(Card card) {
        cards_[size_++] = card;
        total_ = total_.taking(card);
    }

    std::array<Card, max_cards> cards_{};
    std::uint16_t size_ = 0;
    detail::Total total_;
    Origin origin_ = Origin::dealt;
};

inline std::string to_string(const Hand& hand) { return to_string(hand.cards()); }

}  // namespace blackjack
