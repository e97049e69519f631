#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>

#include "../../deck.hpp"
#include "table.hpp"

namespace blackjack::detail {

/// How many cards, burn cards included, leave a shoe before it is shuffled.
inline int cut_card_position(const Rules& rules) {
    const int size = rules.decks * Card::count;
    // Dividing rounds as reading the penetration did; multiplying could miss by a card.
    int dealt = 0;
    while (dealt < size && static_cast<double>(dealt) / size < rules.penetration) ++dealt;
    return dealt;
}

/// All that a game holds, and how it moves on. A call that fails here may leave it half changed,
/// so `Game` makes such calls on a copy.
struct GameState {
    GameState(const Round& empty, Deck source, std::size_t seat_count)
        : table(empty),
          deck(std::move(source)),
          seats(seat_count),
          cards_at_cut(deck.full_size() -
                       std::min(deck.full_size(),
                                static_cast<std::size_t>(cut_card_position(empty.rules())))) {}

    /// Whether a call could be stopped after its first change, by the cards or by the RNG.
    BLACKJACK_INLINE bool could_fail_midway(bool dealing) const {
        const bool injected = deck.rng_.built_in() == nullptr;
        if (deck.left_ >= most_cards_in_a_call) return injected && dealing && needs_shuffle();
        if (injected || deck.is_infinite()) return injected;
        return deck.full_size() < most_cards_in_a_call + (dealing ? 0 : table.cards_drawn());
    }

    bool needs_shuffle() const {
        return deck.is_shoe() && (shuffle_due || deck.left_ <= cards_at_cut);
    }

    BLACKJACK_NOINLINE Status deal(std::span<const Money> bets) {
        if (Status status = table.open(bets, {bankrolls.data(), seats}); !status) return status;
        if (needs_shuffle()) shuffle_and_burn();
        if (deck.is_infinite()) table.set_seen({});
        table.record_bets();
        return play_on();
    }

    BLACKJACK_NOINLINE Status act(Action action) {
        if (Status status = table.act(action); !status) return status;
        return play_on();
    }

    Status cancel() {
        if (Status status = table.cancel(); !status) return status;
        ++step;
        return {};
    }

    Status shuffle() {
        if (!table.round().over()) return illegal("cannot shuffle: a round is in progress");
        if (!deck.is_shoe()) return {};
        table.clear();
        shuffle_and_burn();
        ++step;
        return {};
    }

    Table table;
    Deck deck;
    std::array<std::optional<Money>, max_seats> bankrolls{};  // As they were before any open round.
    std::size_t seats;
    std::size_t cards_at_cut;
    std::uint64_t step = 0;
    bool shuffle_due = true;

private:
    // Seven seats' opening cards and a whole hand for the dealer.
    static constexpr std::size_t most_cards_in_a_call = (2 * max_seats) + Hand::max_cards;

    BLACKJACK_NOINLINE void shuffle_and_burn() {
        const int burn = table.round().rules().burn;
        deck.shuffle();
        table.record_shuffle(deck.left_, burn);
        deck.left_ -= static_cast<std::size_t>(burn);
        shuffle_due = false;
    }

    BLACKJACK_COLD bool shuffle_discards() {
        if (deck.full_size() <= table.cards_drawn()) return false;
        const CardCounts on_table = table.with_hidden(table.face_up_cards());
        deck.shuffle_without(&on_table);
        table.record_shuffle(deck.left_, 0);
        shuffle_due = true;
        return true;
    }

    /// Any card but the usual one: the next of a shoe that has some.
    BLACKJACK_NOINLINE std::optional<Card> draw_unusually() {
        if (deck.left_ == 0 && !deck.is_infinite() && !shuffle_discards()) return std::nullopt;
        return deck.take();
    }

    struct Draw {
        GameState& state;

        BLACKJACK_INLINE std::optional<Card> operator()() const {
            if (state.deck.is_shoe_with_cards()) [[likely]] {
                return state.deck.take_from_shoe();
            }
            return state.draw_unusually();
        }
    };

    BLACKJACK_INLINE Status play_on() {
        Draw draw{*this};
        if (!table.play_on(draw)) return deck.out_of_cards();
        if (table.round().over()) {
            for (std::size_t seat = 0; seat < seats; ++seat) {
                if (auto& bankroll = bankrolls[seat])
                    *bankroll += table.round().players()[seat].net();
            }
        }
        ++step;
        return {};
    }
};

}  // namespace blackjack::detail
