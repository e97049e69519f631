#pragma once

#include <cstdint>
#include <optional>

#include "action.hpp"
#include "card.hpp"
#include "detail/base/fixed_vector.hpp"
#include "round.hpp"

namespace blackjack {

struct HandView {
    detail::FixedVector<Card, Hand::max_cards> cards;
    int value = 0;
    bool soft = false;
    bool natural = false;
    bool busted = false;
    bool doubled = false;
    bool surrendered = false;
    Money stake = 0;
    std::optional<Outcome> outcome;  ///< None until the round is settled.

    constexpr bool operator==(const HandView&) const = default;
};

struct SeatView {
    detail::FixedVector<HandView, detail::max_hands> hands;
    Money bet = 0;
    Money insurance = 0;
    Money net = 0;                  ///< 0 until the round is settled.
    std::optional<Money> bankroll;  ///< Without the stakes on the table; none for no limit.

    constexpr bool operator==(const SeatView&) const = default;
};

struct DealerView {
    detail::FixedVector<std::optional<Card>, Hand::max_cards> cards;  ///< None is face down.
    int value = 0;                                                    ///< Of the face-up cards.
    bool soft = false;
    bool natural = false;
    bool busted = false;

    constexpr bool operator==(const DealerView&) const = default;
};

/// Everything that a front end shows, and nothing hidden: safe to send to a player.
/// Its lists have `size()`, `[]` and iterators, and it never allocates.
struct View {
    std::uint64_t step = 0;
    bool over = true;
    bool cancelled = false;
    std::optional<Turn> turn;
    Actions legal_actions;
    DealerView dealer;
    detail::FixedVector<SeatView, max_seats> seats;
    std::optional<int> cards_left;  ///< None for an infinite or a stacked deck.

    constexpr bool operator==(const View&) const = default;
};

/// The view of a round that you drive yourself. It has no `step` and no `cards_left`.
inline View view_of(const Round& round) {
    View view;
    view.over = round.over();
    view.cancelled = round.cancelled();
    view.turn = round.turn();
    view.legal_actions = round.legal_actions();

    const Hand& dealer = round.dealer();
    for (const Card card : dealer.cards()) view.dealer.cards.push_back(card);
    for (int i = 0; i < round.face_down(); ++i) view.dealer.cards.push_back(std::nullopt);
    view.dealer.value = dealer.value();
    view.dealer.soft = dealer.soft();
    view.dealer.natural = round.dealer_has_natural();
    view.dealer.busted = dealer.busted();

    for (const Player& player : round.players()) {
        SeatView seat{.hands = {},
                      .bet = player.bet(),
                      .insurance = player.insurance(),
                      .net = player.net(),
                      .bankroll = player.bankroll()};
        for (const PlayerHand& held : player.hands()) {
            HandView hand{.cards = {},
                          .value = held.hand.value(),
                          .soft = held.hand.soft(),
                          .natural = round.is_natural(held.hand),
                          .busted = held.hand.busted(),
                          .doubled = held.doubled,
                          .surrendered = held.surrendered,
                          .stake = held.stake,
                          .outcome = held.outcome};
            for (const Card card : held.hand.cards()) hand.cards.push_back(card);
            seat.hands.push_back(hand);
        }
        view.seats.push_back(seat);
    }
    return view;
}

}  // namespace blackjack
