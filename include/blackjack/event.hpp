#pragma once

#include <cstdint>
#include <optional>

#include "action.hpp"
#include "card.hpp"
#include "detail/base/names.hpp"
#include "rules.hpp"

namespace blackjack {

/// What happened, with the fields of `Event` that it sets. Later releases may add to the end, so
/// pass over a kind that you don't know.
enum class EventKind : std::uint8_t {
    shuffle,            ///< cards_left.
    burn,               ///< A card is discarded unseen.
    bet,                ///< seat, owner, amount (0 sits out), bankroll (what is left).
    card,               ///< seat and hand (none for the dealer), card (none if face down), total.
    offer,              ///< seat, hand, question, legal_actions.
    action,             ///< seat, hand, action, amount and free_stake (what it adds).
    move,               ///< A split moves a card to a new hand: seat, hand (the new), card, total.
    peek,               ///< natural.
    reveal,             ///< The dealer turns a card over: card, total.
    payment,            ///< seat, hand, outcome, amount (the net; stake plus net comes back).
    insurance_payment,  ///< seat, amount (the net).
    refund,             ///< seat, amount: stakes given back by a cancel or late_natural_takes.
    cancel,             ///< The round is called off.
    end,                ///< The round is over.
    side_bet,           ///< seat, side_bet, amount (the stake, which leaves the bankroll).
    side_bet_result,    ///< The face-up cards decide it: seat, side_bet, line (none: lost), prize.
    side_bet_payment,   ///< seat, side_bet, line, amount (the net; stake plus net comes back).
    switch_,            ///< A switch gives a hand this second card: seat, hand, card, total.
};

namespace detail {

template <>
inline constexpr auto names<EventKind> =
    name_list("shuffle", "burn", "bet", "card", "offer", "action", "move", "peek", "reveal",
              "payment", "insurance_payment", "refund", "cancel", "end", "side_bet",
              "side_bet_result", "side_bet_payment", "switch");

}  // namespace detail

/// One thing that happened at the table. It holds nothing that a player may not see.
struct Event {
    EventKind kind = EventKind::end;
    std::optional<int> seat;
    std::optional<int> hand;
    std::optional<Card> card;
    int value = 0;  ///< With `soft` and `natural`, the total of the face-up cards in that hand.
    bool soft = false;
    bool natural = false;
    Actions legal_actions;
    std::optional<Action> action;
    std::optional<Outcome> outcome;
    Money amount = 0;
    std::optional<Money> bankroll;
    std::optional<int> cards_left;
    std::optional<int> owner = {};
    std::optional<Question> question = {};
    Money free_stake = 0;
    SideBet::Name side_bet = {};  ///< Empty for none.
    std::optional<PayLine> line = {};
    Money prize = 0;  ///< What a side bet's net will be. No money moves until its payment.

    constexpr bool operator==(const Event&) const = default;
};

}  // namespace blackjack
