#pragma once

#include <array>
#include <optional>
#include <span>

#include "../../round.hpp"

namespace blackjack::detail {

/// What the library's own hosts and engines ask of a round, beyond its public calls.
struct RoundAccess {
    using Staked = Round::Staked;

    static Round empty(const Rules& valid) { return Round(valid); }

    /// Takes every card and bet off the table.
    static void clear(Round& round) {
        round.now_ = {};
        round.dealer_ = Hand(round.rules_.aces);
    }

    static void set_rules(Round& round, const Rules& valid) {
        round.rules_ = valid;
        clear(round);
    }

    BLACKJACK_INLINE static Status take_bets(Round& round, const Seating& seating,
                                             std::span<const Money> bets,
                                             std::span<const SideStake> side_bets) {
        return round.take_bets(seating, bets, side_bets);
    }

    /// For bets that `take_bets` would take.
    BLACKJACK_INLINE static void place_bets(Round& round, const Seating& seating,
                                            std::span<const Money> bets,
                                            std::span<const SideStake> side_bets) {
        round.place_bets(seating, bets, side_bets);
    }

    /// See `SilentHost` for what a host is.
    template <class Host>
    BLACKJACK_INLINE static void play_on(Round& round, Host& host) {
        round.play_on(host);
    }

    /// For a move that `why_not` accepts. `play_on` must follow.
    BLACKJACK_INLINE static Staked decide(Round& round, const Move& move) {
        return round.decide(move);
    }

    /// A round of at most so many seats, without its rules. Thousands of tables can each keep one,
    /// and take turns at a single `Round`. What every round uses comes first.
    template <std::size_t Seats>
    struct Parked {
        struct Place {
            Player::Seat seat_;
            std::array<PlayerHand, max_hands> hands_{};
        };

        Round::Progress now_;
        Hand dealer_;
        std::array<Place, Seats> players_{};
    };

    /// From a `Round` to a `Parked`, or back to a `Round` with the same rules.
    template <class From, class To>
    BLACKJACK_INLINE static void copy_round(const From& from, To& to) {
        to.now_ = from.now_;
        to.dealer_ = from.dealer_;
        for (unsigned seat = 0; seat < from.now_.seats; ++seat) {
            const auto& player = from.players_[seat];
            to.players_[seat].seat_ = player.seat_;
            for (std::size_t hand = 0; hand < player.seat_.hand_count; ++hand)
                to.players_[seat].hands_[hand] = player.hands_[hand];
        }
    }

    static Turn place(const Round& round) { return round.place(); }

    /// The hand whose decision it is, as it would be asked in play.
    static Situation situation_in_play(const Round& round) {
        return round.situation(Question::play);
    }

    /// What that hand may do in its turn.
    static Actions legal_plays(const Round& round) {
        const PlayerHand& held = round.players_[round.now_.seat].hands()[round.now_.hand];
        return detail::legal_plays(round.rules_, round.final_hand(held), situation_in_play(round));
    }

    static FinalHand final_hand(const Round& round, const PlayerHand& held) {
        return round.final_hand(held);
    }

    static std::optional<SideBetResult> side_bet(const Round& round, const Player& seat,
                                                 std::size_t index) {
        return round.side_bet(seat, index);
    }
};

}  // namespace blackjack::detail
