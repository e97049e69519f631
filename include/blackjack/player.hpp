#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "action.hpp"
#include "hand.hpp"
#include "rules.hpp"

namespace blackjack {

/// A hand with the money on it.
struct PlayerHand {
    Hand hand;
    std::optional<Outcome> outcome = {};
    bool doubled = false;
    bool surrendered = false;
    Money stake = 0;       ///< The seat's own money, with any doubles.
    Money net = 0;         ///< 0 until the round is settled.
    Money free_stake = 0;  ///< What the house put up: it wins as money does, and is never lost.
    int doubles = 0;
    bool took_even_money = false;
};

namespace detail {

struct RoundAccess;

/// All of a seat but its hands, which are set as they come. A new round assigns the whole of this.
struct SeatState {
    static constexpr Money no_limit = -1;

    Money bet = 0;
    Money insurance = 0;
    Money net = 0;
    Money bankroll = no_limit;
    Money opening_bankroll = no_limit;
    std::array<Money, SideBets::max_size> side_stakes{};
    std::uint16_t hand_count = 0;
    std::uint16_t owner = 0;
    std::array<Card, 2> dealt{};  // For side bets, since a split or a switch parts them.
};

// Copying these is far quicker than building them on the stack. There is a hand for each `Aces`.
inline constexpr SeatState empty_seat;
inline constexpr std::array empty_hands{PlayerHand{Hand(Aces::flexible)},
                                        PlayerHand{Hand(Aces::eleven)}};

}  // namespace detail

/// One seat's hands and stakes in one round.
class Player {
public:
    /// A seat that sits out.
    constexpr Player() = default;

    /// A seat with one empty hand, or with none if `bet` is not above 0.
    constexpr explicit Player(Money bet, Aces aces = Aces::flexible) {
        sit((std::max)(bet, Money{0}), 0, std::nullopt, aces);
    }

    /// Adds a card to one of the hands. In a round, `Round::give` does this.
    constexpr Status receive(Card card, int hand = 0) {
        if (static_cast<std::size_t>(hand) >= seat_.hand_count) {
            return detail::invalid("the seat has no hand ", hand);
        }
        return hands_[static_cast<std::size_t>(hand)].hand.add(card);
    }

    constexpr std::span<const PlayerHand> hands() const BLACKJACK_BORROWED {
        return {hands_.data(), seat_.hand_count};
    }

    /// Seats with one owner share a bankroll.
    constexpr int owner() const { return seat_.owner; }
    constexpr Money bet() const { return seat_.bet; }
    constexpr Money insurance() const { return seat_.insurance; }

    /// The stake on the side bet that has this place in the rules, or 0.
    constexpr Money side_stake(std::size_t index) const {
        return index < seat_.side_stakes.size() ? seat_.side_stakes[index] : 0;
    }

    /// The seat's own money that it has staked in this round.
    constexpr Money staked() const {
        Money all = seat_.insurance;
        for (const PlayerHand& held : hands()) all += held.stake;
        for (const Money stake : seat_.side_stakes) all += stake;
        return all;
    }

    /// What the seat gained, insurance and side bets included. 0 until the round is settled.
    constexpr Money net() const { return seat_.net; }

    /// The owner's money that is not on the table; none without a limit.
    constexpr std::optional<Money> bankroll() const { return if_limited(seat_.bankroll); }

    /// The bankroll before the bets.
    constexpr std::optional<Money> opening_bankroll() const {
        return if_limited(seat_.opening_bankroll);
    }

private:
    friend class Round;
    friend struct detail::RoundAccess;

    using Seat = detail::SeatState;
    static constexpr Money no_limit = Seat::no_limit;

    static constexpr std::optional<Money> if_limited(Money amount) {
        return amount == no_limit ? std::nullopt : std::optional(amount);
    }

    BLACKJACK_INLINE constexpr void sit(Money bet, int owner, const std::optional<Money>& bankroll,
                                        Aces aces) {
        seat_ = detail::empty_seat;
        seat_.bet = bet;
        seat_.bankroll = seat_.opening_bankroll = bankroll.value_or(no_limit);
        seat_.hand_count = bet > 0 ? 1 : 0;
        seat_.owner = static_cast<std::uint16_t>(owner);
        hands_[0] = detail::empty_hands[static_cast<std::size_t>(aces)];
        hands_[0].stake = bet;
    }

    /// The new hand takes the second card and sits directly after the old one.
    constexpr void split(std::size_t index, Money stake, Money free_stake) {
        for (std::size_t i = seat_.hand_count++; i > index + 1; --i) hands_[i] = hands_[i - 1];
        const Hand pair = hands_[index].hand;
        const auto half = [&](std::size_t card) {
            return Hand(pair.aces(), Hand::Origin::split, pair.cards()[card]);
        };
        hands_[index].hand = half(0);
        hands_[index + 1] = {.hand = half(1), .stake = stake, .free_stake = free_stake};
    }

    constexpr void switch_second_card(Card received) {
        Hand& hand = hands_[0].hand;
        hand = Hand(hand.aces(), Hand::Origin::switched, hand.cards()[0]);
        hand.append(received);
    }

    std::array<PlayerHand, detail::max_hands> hands_{};
    Seat seat_;
};

}  // namespace blackjack
