#pragma once

#include <algorithm>
#include <array>
#include <blackjack/analyzer.hpp>
#include <blackjack/detail/play/seating.hpp>
#include <numeric>
#include <span>

namespace blackjack::detail {

inline constexpr std::size_t card_values = 10;

/// Arrays over the values have the ace first and the tens last.
constexpr std::size_t slot_of(int value) { return static_cast<std::size_t>(value - 1); }
constexpr int value_at(std::size_t slot) { return static_cast<int>(slot) + 1; }

constexpr int points_of(int value, Aces aces) { return Total(aces).plus(value).low(); }

/// The cards that the next one is equally likely to be.
struct UnseenCards {
    Shoe counts{};
    std::array<int, Card::count> by_card{};
    int depletion = 1;  // What a draw takes off its count: 0 in an infinite deck.

    static UnseenCards full(const Rules& rules) {
        UnseenCards cards{.depletion = rules.decks == 0 ? 0 : 1};
        for (int index = 0; index < Card::count; ++index) {
            const Card card = Card::from_index(index);
            cards.add(card, std::max(rules.decks, 1) * rules.pack[card]);
        }
        return cards;
    }

    /// Suits and the ranks of the tens are not known, so each value is all one card.
    static UnseenCards of(const Shoe& shoe) {
        UnseenCards cards;
        for (std::size_t slot = 0; slot < card_values; ++slot)
            cards.add(card_of_value(value_at(slot)), shoe[slot]);
        return cards;
    }

    int size() const { return std::accumulate(counts.begin(), counts.end(), 0); }
    int of_value(int value) const { return counts[slot_of(value)]; }

    int of_card(Card card) const { return by_card[static_cast<std::size_t>(card.index())]; }

    int of_rank(Card card) const {
        const auto first = by_card.begin() + Card(card.rank(), Suit::clubs).index();
        return std::accumulate(first, first + 4, 0);
    }

    /// How many of these cards would make a pair with `card`.
    int matching(Card card, SplitOn rule) const {
        return std::max(0, rule == SplitOn::rank ? of_rank(card) : of_value(card.value()));
    }

    int points(Aces aces) const {
        int sum = 0;
        for (int value = 1; value <= 10; ++value) sum += of_value(value) * points_of(value, aces);
        return sum;
    }

    void add(Card card, int copies) {
        counts[slot_of(card.value())] += copies;
        by_card[static_cast<std::size_t>(card.index())] += copies;
    }

    void draw(Card card) { add(card, -depletion); }

    UnseenCards without(std::span<const Card> gone) const {
        UnseenCards left = *this;
        for (const Card card : gone) left.draw(card);
        return left;
    }
};

/// A shoe runs out only when all its cards are on the table, so it cannot if it has more points
/// than the table can hold. These are the most that each hand holds.
struct PointLimits {
    PointLimits(const Rules& rules, const UnseenCards& cards)
        : hitting(rules.stand_on_21 ? 20 : 21) {
        for (int value = 1; value <= 10; ++value) {
            if (cards.of_value(value) > 0) card = std::max(card, points_of(value, rules.aces));
        }
        for (int total = 4; total <= 21; ++total) {
            if (rules.dealer.hits(total, false)) dealer_hitting = std::max(dealer_hitting, total);
            if (rules.dealer.hits(total, true)) {
                dealer_hitting = std::max(dealer_hitting, total - 10);
            }
        }
    }

    int hand() const { return hitting + card; }

    /// One seat's hands and the dealer's, at a moment when yet another card is needed.
    int table(int hands, int dealer_start) const {
        const int last_hand_and_dealer =
            std::max(hitting + dealer_start, 21 + std::max(dealer_hitting, dealer_start - card));
        return ((hands - 1) * hand()) + last_hand_and_dealer;
    }

    int card = 0;
    int hitting;
    int dealer_hitting = 0;
};

/// Whether any legal play of one seat, or of a pair that switches, might use up these cards.
inline bool could_run_out(const Rules& rules, const UnseenCards& cards) {
    if (cards.depletion == 0) return false;
    const PointLimits limits(rules, cards);
    const int most_alike = *std::max_element(cards.counts.begin(), cards.counts.end());
    const int hands = std::clamp(most_alike, 1, rules.max_hands) * seats_of_a_player(rules);
    return cards.points(rules.aces) <= limits.table(hands, 2 * limits.card);
}

}  // namespace blackjack::detail
