#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "detail/base/text.hpp"
#include "status.hpp"

namespace blackjack {

// clang-format off
enum class Rank : std::uint8_t {
    ace = 1, two, three, four, five, six, seven, eight, nine, ten, jack, queen, king
};
// clang-format on

enum class Suit : std::uint8_t { clubs, diamonds, hearts, spades };

/// One of the 52 cards.
class Card {
public:
    static constexpr int count = 52;

    constexpr Card() = default;
    constexpr explicit Card(Rank rank, Suit suit = Suit::spades)
        : Card(from_index(((static_cast<int>(rank) - 1) * 4) + static_cast<int>(suit))) {}

    /// The card whose `index()` is this, modulo 52.
    static constexpr Card from_index(int index) {
        Card card;
        card.index_ = static_cast<Index>(static_cast<unsigned>(index) % count);
        return card;
    }

    /// Reads "AS", "10h", "T♠", or "T" (a spade) where the suit doesn't matter.
    static Result<Card> parse(std::string_view text);

    /// 0 to 51: the aces first, and in each rank clubs, diamonds, hearts, spades.
    constexpr int index() const { return static_cast<int>(index_); }
    constexpr Rank rank() const { return static_cast<Rank>((index() / 4) + 1); }
    constexpr Suit suit() const { return static_cast<Suit>(index() % 4); }

    /// 1 for an ace and 10 for a face. The hand decides when an ace counts 11.
    constexpr int value() const { return values[static_cast<std::size_t>(index_)]; }

    constexpr bool operator==(const Card&) const = default;

private:
    // Not a plain byte, which the compiler must assume to alias everything else.
    enum class Index : std::uint8_t {};
    Index index_{};

    static constexpr std::array<int, count> values = [] {
        std::array<int, count> each{};
        for (int i = 0; int& value : each) value = (std::min)((i++ / 4) + 1, 10);
        return each;
    }();
};

namespace detail {

inline constexpr std::string_view rank_letters = "A23456789TJQK";
inline constexpr std::string_view suit_letters = "CDHS";

constexpr std::string_view rank_letter(Card card) {
    return rank_letters.substr(static_cast<std::size_t>(card.rank()) - 1, 1);
}

/// A card of this value, from 1 to 10, for code that cares about nothing else.
constexpr Card card_of_value(int value) { return Card(static_cast<Rank>(value)); }

constexpr bool is_red(Suit suit) { return suit == Suit::diamonds || suit == Suit::hearts; }

/// Takes a rank, such as "A" or "10", off the front of `text`.
constexpr std::optional<Rank> take_rank(std::string_view& text) {
    const bool ten = text.starts_with("10");
    for (std::size_t i = 0; i < rank_letters.size(); ++i) {
        if (!equal_ignoring_case(ten ? "T" : text.substr(0, 1), rank_letters.substr(i, 1)))
            continue;
        text.remove_prefix(ten ? 2 : 1);
        return static_cast<Rank>(i + 1);
    }
    return std::nullopt;
}

constexpr std::optional<Suit> parse_suit(std::string_view text) {
    constexpr std::string_view emoji_selector = "\xEF\xB8\x8F";
    constexpr std::array<std::string_view, 12> spellings{
        "C",
        "D",
        "H",
        "S",  // Then the filled symbols and the outlined ones, in UTF-8.
        "\xE2\x99\xA3",
        "\xE2\x99\xA6",
        "\xE2\x99\xA5",
        "\xE2\x99\xA0",
        "\xE2\x99\xA7",
        "\xE2\x99\xA2",
        "\xE2\x99\xA1",
        "\xE2\x99\xA4"};
    if (text.empty()) return Suit::spades;
    if (text.ends_with(emoji_selector)) text.remove_suffix(emoji_selector.size());
    for (std::size_t i = 0; i < spellings.size(); ++i) {
        if (equal_ignoring_case(text, spellings[i])) return static_cast<Suit>(i % 4);
    }
    return std::nullopt;
}

}  // namespace detail

inline Result<Card> Card::parse(std::string_view text) {
    std::string_view rest = text;
    const std::optional<Rank> rank = detail::take_rank(rest);
    if (const auto suit = detail::parse_suit(rest); rank && suit) return Card(*rank, *suit);
    return detail::invalid(detail::Quoted{text},
                           " is not a card: write a rank (A, 2 to 10, T, J, Q, K) and perhaps a "
                           "suit (C, D, H, S), with spaces between cards");
}

/// Reads cards that are separated by spaces, commas or line ends.
inline Result<std::vector<Card>> parse_cards(std::string_view text) {
    if (text.size() > detail::max_text_size) {
        return detail::invalid("the text of the cards is longer than 1 MiB");
    }
    std::vector<Card> cards;
    for (auto word = detail::take_word(text); !word.empty(); word = detail::take_word(text)) {
        const Result<Card> card = Card::parse(word);
        if (!card) return card.status();
        cards.push_back(*card);
    }
    return cards;
}

/// "TS".
inline std::string to_string(Card card) {
    return {detail::rank_letter(card)[0],
            detail::suit_letters[static_cast<std::size_t>(card.suit())]};
}

/// "AS 6H".
inline std::string to_string(std::span<const Card> cards) {
    std::string text;
    for (const Card card : cards) {
        if (!text.empty()) text += ' ';
        text += to_string(card);
    }
    return text;
}

/// How many there are of each card, in no order.
class CardCounts {
public:
    constexpr void add(Card card) { ++counts_[static_cast<std::size_t>(card.index())]; }

    constexpr int operator[](Card card) const {
        return counts_[static_cast<std::size_t>(card.index())];
    }

    /// Every card as often as it is counted, in the order of `Card::index`.
    std::vector<Card> cards() const {
        std::vector<Card> all;
        for (int index = 0; index < Card::count; ++index) {
            const Card card = Card::from_index(index);
            all.insert(all.end(), static_cast<std::size_t>((*this)[card]), card);
        }
        return all;
    }

    constexpr bool operator==(const CardCounts&) const = default;

private:
    std::array<int, Card::count> counts_{};
};

}  // namespace blackjack
