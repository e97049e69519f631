#pragma once

#include <cstdint>
#include <optional>

#include "action.hpp"
#include "card.hpp"
#include "detail/base/fixed_vector.hpp"
#include "detail/play/round_access.hpp"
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
    Money free_stake = 0;            ///< What the house put up, beside the seat's own `stake`.
    Money net = 0;                   ///< 0 until the round is settled.

    constexpr bool operator==(const HandView&) const = default;
};

struct SideBetView {
    SideBet::Name name;
    Money stake = 0;
    bool decided = false;              ///< By the face-up cards. The money moves at the settlement.
    std::optional<PayLine> line = {};  ///< That pays. None for a bet that is lost or not decided.
    Money net = 0;                     ///< 0 until it is decided.

    constexpr bool operator==(const SideBetView&) const = default;
};

struct SeatView {
    detail::FixedVector<HandView, detail::max_hands> hands;
    Money bet = 0;
    Money insurance = 0;
    Money net = 0;                  ///< 0 until the round is settled.
    std::optional<Money> bankroll;  ///< Without the stakes on the table; none for no limit.
    int owner = 0;                  ///< Seats with one owner show one bankroll.
    detail::FixedVector<SideBetView, SideBets::max_size> side_bets = {};  ///< Those placed.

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
    std::optional<Question> question = {};

    constexpr bool operator==(const View&) const = default;
};

namespace detail {

inline std::optional<PayLine> line_of(const SideBet& bet, LineNumber line) {
    return line == no_line ? std::nullopt : std::optional(bet.pay_table()[line]);
}

inline DealerView dealer_view_of(const Round& round) {
    const Hand& dealer = round.dealer();
    DealerView view{.cards = {},
                    .value = dealer.value(),
                    .soft = dealer.soft(),
                    .natural = round.dealer_has_natural(),
                    .busted = dealer.busted()};
    for (const Card card : dealer.cards()) view.cards.push_back(card);
    for (int i = 0; i < round.face_down(); ++i) view.cards.push_back(std::nullopt);
    return view;
}

inline SeatView seat_view_of(const Round& round, const Player& player) {
    SeatView seat{.hands = {},
                  .bet = player.bet(),
                  .insurance = player.insurance(),
                  .net = player.net(),
                  .bankroll = player.bankroll(),
                  .owner = player.owner()};
    for (const PlayerHand& held : player.hands()) {
        HandView hand{.cards = {},
                      .value = held.hand.value(),
                      .soft = held.hand.soft(),
                      .natural = round.is_natural(held.hand),
                      .busted = held.hand.busted(),
                      .doubled = held.doubled,
                      .surrendered = held.surrendered,
                      .stake = held.stake,
                      .outcome = held.outcome,
                      .free_stake = held.free_stake,
                      .net = held.net};
        for (const Card card : held.hand.cards()) hand.cards.push_back(card);
        seat.hands.push_back(hand);
    }
    const SideBets& offered = round.rules().side_bets;
    for (std::size_t index = 0; index < offered.size(); ++index) {
        if (player.side_stake(index) == 0) continue;
        SideBetView bet{offered[index].name(), player.side_stake(index)};
        if (const auto result = RoundAccess::side_bet(round, player, index)) {
            bet.decided = true;
            bet.line = line_of(offered[index], result->line);
            bet.net = result->net;
        }
        seat.side_bets.push_back(bet);
    }
    return seat;
}

/// All but the seats.
inline View table_view_of(const Round& round) {
    return {.over = round.over(),
            .cancelled = round.cancelled(),
            .turn = round.turn(),
            .legal_actions = round.legal_actions(),
            .dealer = dealer_view_of(round),
            .seats = {},
            .cards_left = {},
            .question = round.question()};
}

}  // namespace detail

/// The view of a round that you drive yourself. It has no `step` and no `cards_left`.
inline View view_of(const Round& round) {
    View view = detail::table_view_of(round);
    for (const Player& player : round.players())
        view.seats.push_back(detail::seat_view_of(round, player));
    return view;
}

}  // namespace blackjack
