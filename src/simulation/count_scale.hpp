#pragma once

#include <algorithm>
#include <array>
#include <blackjack/count.hpp>
#include <cmath>
#include <vector>

namespace blackjack::detail {

/// The cards that the tuned path tells apart: the ten values, with the red sevens after the black.
inline constexpr std::size_t card_kinds = 11;
inline constexpr std::size_t red_seven_kind = 7;

constexpr std::size_t slot_of_kind(std::size_t kind) {
    return kind - (kind >= red_seven_kind ? 1 : 0);
}

constexpr std::size_t kind_of(Card card) {
    const bool red = card.suit() == Suit::hearts || card.suit() == Suit::diamonds;
    return static_cast<std::size_t>(card.value() -
                                    (card.value() < 7 || (card.value() == 7 && !red) ? 1 : 0));
}

constexpr Card card_of_kind(std::size_t kind) {
    return Card(static_cast<Rank>(slot_of_kind(kind) + 1),
                kind == red_seven_kind ? Suit::hearts : Suit::spades);
}

inline constexpr std::size_t count_values = (2 * Count::limit) + 1;

/// A count's value as an index from 0.
constexpr std::size_t bucket_of(int value) {
    return static_cast<unsigned>(value + Count::limit);
}

/// A count in whole numbers, for one size of shoe. Running counts here are in half points, and
/// from 0 at the shuffle.
class CountScale {
public:
    CountScale(const Count& count, int decks)
        : start_(halves(count.start + (count.start_per_deck * decks))),
          floors_(count.rounding == Rounding::floor) {
        for (std::size_t kind = 0; kind < card_kinds; ++kind) {
            tags_[kind] = halves(count.tag(card_of_kind(kind)));
        }
        const bool balanced = count.balanced();
        for (int unseen = 0; unseen <= decks * Card::count; ++unseen) {
            divisors_.push_back(balanced ? estimate(count.deck_estimate, unseen) : Card::count);
        }
    }

    static int halves(double points) { return static_cast<int>(std::lround(2 * points)); }

    /// The cards thought to be unseen: never none.
    static int estimate(DeckEstimate how, int unseen) {
        constexpr int half = Card::count / 2;
        if (how == DeckEstimate::exact) return std::max(unseen, 1);
        return std::max((unseen + (half / 2)) / half, 1) * half;
    }

    int tag(std::size_t kind) const { return tags_[kind]; }

    BLACKJACK_INLINE int value(int running, int unseen) const {
        const int scaled = (running + start_) * (Card::count / 2);
        const int divisor = divisors_[static_cast<std::size_t>(unseen)];
        const int below = static_cast<int>(floors_) & static_cast<int>(scaled % divisor < 0);
        return std::clamp((scaled / divisor) - below, -Count::limit, Count::limit);
    }

private:
    std::array<int, card_kinds> tags_{};
    std::vector<int> divisors_;
    int start_;
    bool floors_;
};

/// The running count of a game in half points, and how many of the shoe's cards are unseen.
struct CountReading {
    CountReading(const Count& count, const Game& game);

    int running = 0;
    int unseen = 0;
};

}  // namespace blackjack::detail
