#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "card.hpp"
#include "status.hpp"

namespace blackjack {

/// The cards of one deck: the standard 52, or those with some taken out or added.
class Pack {
public:
    static constexpr int min_cards = 16;
    static constexpr int max_cards = 624;  ///< Also of a whole shoe.

    using Copies = std::array<int, Card::count>;

    constexpr Pack() { copies_.fill(1); }

    /// So many of each card, in the order of `Card::index`.
    static Result<Pack> of(const Copies& copies) {
        Pack pack;
        for (std::size_t index = 0; index < copies.size(); ++index) {
            Status status = detail::check_range<0, max_cards>("each count in pack", copies[index]);
            if (!status) return status;
            pack.copies_[index] = static_cast<std::uint16_t>(copies[index]);
        }
        if (pack.size() >= min_cards && pack.size() <= max_cards) return pack;
        return detail::invalid("pack must have from ", min_cards, " to ", max_cards, " cards, not ",
                               pack.size());
    }

    /// Reads "standard", "spanish", or changes such as "-T-9H+AS+AS", where a rank alone stands
    /// for its four cards. Changes may follow a name, so `to_string(pack) + "+AS"` adds to any
    /// pack.
    static Result<Pack> parse(std::string_view text) {
        const std::string_view name = text.substr(0, text.find_first_of("+-"));
        const bool spanish = detail::equal_ignoring_case(name, "spanish");
        const bool named = spanish || detail::equal_ignoring_case(name, "standard");
        if (text.empty() || (!name.empty() && !named)) {
            return detail::invalid(
                "pack must be standard, spanish or changes such as -T-9H+AS, not ",
                detail::Quoted{text});
        }
        Copies copies{};
        copies.fill(1);
        if (Status status = spanish ? apply("-T", copies) : Status(); !status) return status;
        text.remove_prefix(name.size());
        while (!text.empty()) {
            const std::string_view change = text.substr(0, text.find_first_of("+-", 1));
            if (Status status = apply(change, copies); !status) return status;
            text.remove_prefix(change.size());
        }
        return of(copies);
    }

    constexpr int operator[](Card card) const {
        return copies_[static_cast<std::size_t>(card.index())];
    }

    constexpr int size() const {
        int cards = 0;
        for (const int copies : copies_) cards += copies;
        return cards;
    }

    constexpr bool operator==(const Pack&) const = default;

private:
    static Status apply(std::string_view change, Copies& copies) {
        std::string_view suit_text = change.substr(1);
        const std::optional<Rank> rank = detail::take_rank(suit_text);
        const std::optional<Suit> suit = detail::parse_suit(suit_text);
        if (!rank || !suit) {
            return detail::invalid("pack: ", detail::Quoted{change},
                                   " is no change; write + or - and then a card or a rank");
        }
        for (const Suit each : {Suit::clubs, Suit::diamonds, Suit::hearts, Suit::spades}) {
            if (!suit_text.empty() && each != *suit) continue;
            const Card card(*rank, each);
            int& count = copies[static_cast<std::size_t>(card.index())];
            count += change.front() == '+' ? 1 : -1;
            if (count < 0) return detail::invalid("pack has no ", to_string(card), " to take out");
        }
        return {};
    }

    std::array<std::uint16_t, Card::count> copies_{};
};

/// "standard", "spanish", or the cards taken out and then those added.
inline std::string to_string(const Pack& pack) {
    std::string text;
    for (const int sign : {-1, 1}) {
        const auto add = [&](int times, std::string_view what) {
            for (; times > 0; --times) text.append(sign < 0 ? "-" : "+").append(what);
        };
        for (int rank = 13; rank >= 1; --rank) {
            const auto card = [rank](int suit) {
                return Card::from_index((4 * (rank - 1)) + suit);
            };
            const auto changes = [&](int suit) {
                return (std::max)(sign * (pack[card(suit)] - 1), 0);
            };
            const int of_every_suit = (std::min)({changes(0), changes(1), changes(2), changes(3)});
            add(of_every_suit, detail::rank_letter(card(0)));
            for (int suit = 0; suit < 4; ++suit)
                add(changes(suit) - of_every_suit, to_string(card(suit)));
        }
    }
    if (text == "-T") return "spanish";
    return text.empty() ? "standard" : text;
}

}  // namespace blackjack
