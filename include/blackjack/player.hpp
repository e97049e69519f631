#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include "action.hpp"
#include "detail/rules/settlement.hpp"
#include "hand.hpp"
#include "rules.hpp"

namespace blackjack {

/// A hand with the money on it.
struct PlayerHand {
    Hand hand;
    std::optional<Outcome> outcome;
    bool doubled = false;
    bool surrendered = false;
    Money stake = 0;  ///< With its double.
    Money net = 0;    ///< 0 until the round is settled.
};

/// One seat's hands and stakes in one round.
class Player {
public:
    /// A seat that sits out.
    constexpr Player() = default;

    /// A seat with one empty hand, or with none if `bet` is not above 0.
    constexpr explicit Player(Money bet, Aces aces = Aces::flexible) {
        sit(std::max(bet, Money{0}), std::nullopt, aces);
    }

    /// Adds a card to one of the hands. In a round, `Round::give` does this.
    constexpr Status receive(Card card, int hand = 0) {
        if (static_cast<std::size_t>(hand) >= hand_count_)
            return detail::invalid("the seat has no hand ", hand);
        return hands_[static_cast<std::size_t>(hand)].hand.add(card);
    }

    constexpr std::span<const PlayerHand> hands() const { return {hands_.data(), hand_count_}; }

    constexpr Money bet() const { return bet_; }
    constexpr Money insurance() const { return insurance_; }

    /// What the seat gained, insurance included. 0 until the round is settled.
    constexpr Money net() const { return net_; }

    /// The money that is not on the table; none for a seat without a limit.
    constexpr std::optional<Money> bankroll() const {
        if (!opening_bankroll_) return std::nullopt;
        return funds_ - on_table_ + net_;
    }

    /// The bankroll before the bet.
    constexpr std::optional<Money> opening_bankroll() const { return opening_bankroll_; }

private:
    friend class Round;

    constexpr std::span<PlayerHand> own_hands() { return {hands_.data(), hand_count_}; }

    // Field by field, since this runs for every seat in every round.
    BLACKJACK_INLINE constexpr void sit(Money bet, const std::optional<Money>& bankroll,
                                        Aces aces) {
        PlayerHand& first = hands_[0];
        first.hand.clear(aces);
        first.outcome = std::optional<Outcome>();
        first.doubled = first.surrendered = false;
        first.stake = bet_ = on_table_ = bet;
        first.net = insurance_ = net_ = 0;
        hand_count_ = bet > 0 ? 1 : 0;
        opening_bankroll_ = bankroll;
        funds_ = bankroll.value_or(detail::max_money);
    }

    constexpr bool covers(Money stake) const { return funds_ - on_table_ >= stake; }

    constexpr void insure() {
        insurance_ = detail::insurance_stake(bet_);
        on_table_ += insurance_;
    }

    constexpr void double_stake(PlayerHand& hand) {
        hand.doubled = true;
        hand.stake += bet_;
        on_table_ += bet_;
    }

    /// The new hand takes the second card and sits directly after the old one.
    constexpr void split(std::size_t index) {
        for (std::size_t i = hand_count_++; i > index; --i) {
            hands_[i] = hands_[i - 1];
        }
        const Hand pair = hands_[index].hand;
        for (const std::size_t card : {0U, 1U}) {
            Hand& hand = hands_[index + card].hand;
            hand.clear(pair.aces());
            hand.from_split_ = true;
            hand.append(pair.cards()[card]);
        }
        on_table_ += bet_;
    }

    constexpr void leave_with(Money net) {
        net_ = net;
        on_table_ = 0;
    }

    // These come to 256 bytes on 64-bit machines, so finding a seat takes one shift.
    std::array<PlayerHand, detail::max_hands> hands_{};
    std::size_t hand_count_ = 0;
    Money bet_ = 0;
    Money insurance_ = 0;
    Money on_table_ = 0;
    Money net_ = 0;
    Money funds_ = detail::max_money;  // The opening bankroll, or no end of money.
    std::optional<Money> opening_bankroll_;
};

}  // namespace blackjack
