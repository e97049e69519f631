#pragma once

// What a shoe is made of. The simulator asks nowhere else.

#include <blackjack/card.hpp>
#include <blackjack/rules.hpp>
#include <vector>

namespace blackjack::detail {

inline std::vector<Card> cards_of_a_deck(const Rules& rules) {
    std::vector<Card> cards;
    for (int index = 0; index < Card::count; ++index) {
        const Card card = Card::from_index(index);
        cards.insert(cards.end(), static_cast<std::size_t>(rules.pack[card]), card);
    }
    return cards;
}

/// One deck stands for the infinite shoe.
inline std::vector<Card> cards_of_a_shoe(const Rules& rules) {
    const std::vector<Card> deck = cards_of_a_deck(rules);
    std::vector<Card> cards = deck;
    for (int i = 1; i < rules.decks; ++i) cards.insert(cards.end(), deck.begin(), deck.end());
    return cards;
}

inline Status check_finite(const Rules& rules) {
    return rules.decks > 0 ? Status{} : invalid("an infinite deck (decks=0) cannot be counted");
}

}  // namespace blackjack::detail
