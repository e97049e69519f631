#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "card.hpp"
#include "detail/names.hpp"
#include "status.hpp"

namespace blackjack {

/// `flexible`: one ace counts 11 where that does not bust the hand. `eleven`: every ace does.
enum class Aces : std::uint8_t { flexible, eleven };

namespace detail {

template <>
inline constexpr auto names<Aces> = name_list("flexible", "eleven");

/// What some cards add up to.
struct Total {
    int low = 0;  // A flexible ace counts as one here.
    bool has_flexible_ace = false;

    constexpr Total plus(int card_value, Aces aces) const {
        const bool ace = card_value == 1;
        if (aces == Aces::eleven) return {low + (ace ? 11 : card_value), false};
        return {low + card_value, static_cast<bool>(has_flexible_ace | ace)};
    }

    // Which card comes next is random, so these use & and | to stay free of branches.
    constexpr bool soft() const { return has_flexible_ace & (low <= 11); }
    constexpr int value() const { return low + (10 * static_cast<int>(soft())); }
    constexpr bool busted() const { return low > 21; }
    constexpr bool operator==(const Total&) const = default;
};

}  // namespace detail

class Player;

/// The cards of one hand, and what they are worth.
class Hand {
public:
    /// Twenty-one aces and the card that busts them.
    static constexpr int max_cards = 22;

    constexpr Hand() = default;
    constexpr explicit Hand(Aces aces) : aces_(aces) {}

    /// Reads cards such as "AS 6H".
    static Result<Hand> parse(std::string_view text, Aces aces = Aces::flexible) {
        const auto cards = parse_cards(text);
        return cards ? of(*cards, aces) : cards.status();
    }

    static Result<Hand> of(std::span<const Card> cards, Aces aces = Aces::flexible,
                           bool from_split = false) {
        Hand hand(aces);
        hand.from_split_ = from_split;
        for (const Card card : cards) {
            if (Status status = hand.add(card); !status) return status;
        }
        return hand;
    }

    /// Refused only past `max_cards`.
    constexpr Status add(Card card) {
        if (size_ == max_cards) return detail::invalid("a hand holds at most 22 cards");
        append(card);
        return {};
    }

    constexpr std::span<const Card> cards() const { return {cards_.data(), size()}; }
    constexpr std::size_t size() const { return size_; }
    constexpr Aces aces() const { return aces_; }

    /// The best total.
    constexpr int value() const { return total_.value(); }

    /// Whether an ace counts 11 and could still count 1.
    constexpr bool soft() const { return total_.soft(); }
    constexpr bool busted() const { return total_.busted(); }

    /// Whether this is 21 on the first two cards of a hand that was not split.
    constexpr bool natural() const { return (size_ == 2) & (value() == 21) & !from_split_; }
    constexpr bool from_split() const { return from_split_; }

    constexpr bool operator==(const Hand&) const = default;

private:
    friend class Player;
    friend class Round;

    constexpr void append(Card card) {
        cards_[size_++] = card;
        total_ = total_.plus(card.value(), aces_);
    }

    std::array<Card, max_cards> cards_{};
    std::uint16_t size_ = 0;
    detail::Total total_;
    Aces aces_ = Aces::flexible;
    bool from_split_ = false;
};

inline std::string to_string(const Hand& hand) { return to_string(hand.cards()); }

}  // namespace blackjack
