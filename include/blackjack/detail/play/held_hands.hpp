#pragma once

// What the rules make of the hands that a seat holds in a round. `dealer` is the face-up cards.

#include <span>

#include "../../player.hpp"
#include "legality.hpp"
#include "settlement.hpp"

namespace blackjack::detail {

/// Of the dealer's first card, or 0 if that was dealt face down.
BLACKJACK_INLINE int up_value(const Rules& rules, const Hand& dealer) {
    return rules.dealer_shows > 0 ? dealer.cards()[0].value() : 0;
}

BLACKJACK_INLINE Situation situation_in_play(const Rules& rules, const Player& seat,
                                             const PlayerHand& own, const Hand& dealer) {
    Situation at = situation_of(rules, own.hand, static_cast<int>(seat.hands().size()),
                                up_value(rules, dealer));
    at.doubles = own.doubles;
    at.bet = seat.bet();
    at.stake = own.stake + own.free_stake;
    at.free_stake = own.free_stake;
    at.funds = seat.bankroll().value_or(max_money);
    return at;
}

BLACKJACK_INLINE FinalHand final_hand(const Rules& rules, const PlayerHand& own,
                                      const Hand& dealer) {
    FinalHand hand = final_hand(rules, own.hand, own.doubled);
    if (own.surrendered)
        hand.surrendered = surrender_rule(rules, own.doubled, up_value(rules, dealer));
    hand.even_money = own.took_even_money;
    return hand;
}

BLACKJACK_INLINE StakedHand staked_hand(const Rules& rules, const PlayerHand& own,
                                        const Hand& dealer) {
    return {final_hand(rules, own, dealer), own.stake, own.free_stake};
}

/// Whether a dealer's natural would change any outcome or the net of a seat whose hands wait for no
/// total.
inline bool natural_changes(const Rules& rules, const Player& seat, const Hand& dealer) {
    SeatSettler with(rules, {21, true});
    SeatSettler without(rules, {21, false});
    for (const PlayerHand& own : seat.hands()) {
        const StakedHand held = staked_hand(rules, own, dealer);
        if (with.settle(held).outcome != without.settle(held).outcome) return true;
    }
    return with.finish(seat.bet(), seat.insurance()).net !=
           without.finish(seat.bet(), seat.insurance()).net;
}

BLACKJACK_NOINLINE inline bool dealer_is_bet_on(const Rules& rules, std::span<const Player> seats) {
    for (std::size_t index = 0; index < rules.side_bets.size(); ++index) {
        if (rules.side_bets[index].cards() != SideBetCards::dealer) continue;
        for (const Player& seat : seats) {
            if (seat.side_stake(index) > 0) return true;
        }
    }
    return false;
}

}  // namespace blackjack::detail
