#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "../play/round_access.hpp"
#include "event_log.hpp"

namespace blackjack::detail {

/// A round with what a dealer adds to it: the face-down cards, the events and the cards seen.
/// It does not know where cards come from, so a game and a save's replay both drive it.
class Table {
public:
    explicit Table(const Rules& valid) : round_(RoundAccess::empty(valid)) {}

    const Round& round() const { return round_; }
    const EventLog& log() const { return log_; }
    Event event(std::size_t index) const { return log_.event(index, round_.rules()); }
    const CardCounts& seen() const { return seen_; }
    void set_seen(const CardCounts& seen) { seen_ = seen; }

    /// The last hand that had a decision, or else the first that was dealt.
    Turn last_turn() const { return dealt_.last_turn; }

    /// The dealer's first or second face-down card of this round: a secret.
    Card hidden_card(std::size_t index) const { return dealt_.hidden[index]; }

    /// Takes the last round off the table. A shuffle since then still opens the next one's events.
    void clear() {
        if (!round_.players().empty()) log_.clear();
        RoundAccess::clear(round_);
        dealt_ = {};
    }

    /// For a table that is clear.
    void set_rules(const Rules& valid) { RoundAccess::set_rules(round_, valid); }
    void forget_shuffle() { log_.clear(); }

    /// Places the bets. A shuffle that is recorded before `record_bets` comes first in the events.
    BLACKJACK_INLINE Status open(const Seating& seating, std::span<const Money> bets,
                                 std::span<const SideStake> side_bets) {
        const bool follows_a_round = !round_.players().empty();
        if (Status status = RoundAccess::take_bets(round_, seating, bets, side_bets); !status)
            return status;
        if (follows_a_round) log_.clear();
        dealt_ = {.last_turn = RoundAccess::place(round_)};
        return {};
    }

    BLACKJACK_INLINE void record_bets() {
        const std::span<const Player> players = round_.players();
        for (std::size_t seat = 0; seat < players.size(); ++seat) {
            const Player& player = players[seat];
            std::optional<Money> left = player.opening_bankroll();
            for (std::size_t each = 0; left && each <= seat; ++each) {
                if (players[each].owner() == player.owner()) *left -= players[each].bet();
            }
            log_.bet(static_cast<int>(seat), player.owner(), player.bet(), left);
        }
        if (!round_.rules().side_bets.empty()) record_side_bets();
    }

    /// A shuffle of every card that is not on the table. A count restarts from those face up.
    void record_shuffle(std::size_t shoe_size, int burn) {
        if (cards_drawn() == 0) log_.clear();
        log_.shuffle(shoe_size);
        for (int i = 0; i < burn; ++i) log_.note(EventKind::burn);
        seen_ = face_up_cards();
    }

    /// Deals on to the next decision or to the end. False if `draw()` is null when a card is due.
    template <class Draw>
    BLACKJACK_INLINE bool play_on(Draw& draw) {
        Host<Draw> host{*this, draw};
        RoundAccess::play_on(round_, host);
        if (const std::optional<Question> question = round_.question()) {
            dealt_.last_turn = RoundAccess::place(round_);
            log_.offer(dealt_.last_turn, *question, round_.legal_actions());
        } else if (round_.over()) {
            log_.note(EventKind::end);
        }
        return round_.waiting() != Waiting::card;
    }

    /// Takes a decision. `play_on` must follow.
    BLACKJACK_INLINE Status play(const Move& move) {
        if (Status status = round_.why_not(move); !status) return status;
        const Turn at = RoundAccess::place(round_);
        const RoundAccess::Staked staked = RoundAccess::decide(round_, move);
        log_.action(at, move.action, staked.own, staked.free);
        if (move.action == Action::split)
            record_moved_card(EventKind::move, {at.seat, at.hand + 1});
        if (move.action == Action::switch_) {
            record_moved_card(EventKind::switch_, at);
            record_moved_card(EventKind::switch_, {at.seat + 1, 0});
        }
        return {};
    }

    Status cancel() {
        if (Status status = round_.cancel(); !status) return status;
        log_.note(EventKind::cancel);
        for (int seat = 0; const Player& player : round_.players()) {
            if (player.bet() > 0) log_.money(EventKind::refund, seat, player.staked());
            ++seat;
        }
        log_.note(EventKind::end);
        return {};
    }

    const Hand& hand_at(Turn at) const {
        return round_.players()[index(at.seat)].hands()[index(at.hand)].hand;
    }

    /// How many cards are on the table.
    std::size_t cards_drawn() const {
        std::size_t cards = round_.dealer().size() + index(round_.face_down());
        for (const Player& player : round_.players()) {
            for (const PlayerHand& held : player.hands()) cards += held.hand.size();
        }
        return cards;
    }

    CardCounts face_up_cards() const {
        CardCounts cards;
        for (const Card card : round_.dealer().cards()) cards.add(card);
        for (const Player& player : round_.players()) {
            for (const PlayerHand& held : player.hands()) {
                for (const Card card : held.hand.cards()) cards.add(card);
            }
        }
        return cards;
    }

    /// `cards` with the dealer's face-down cards added: a secret.
    CardCounts with_hidden(CardCounts cards) const {
        for (int left = round_.face_down(); left > 0; --left) cards.add(next_hidden(left));
        return cards;
    }

private:
    /// What the dealer keeps in mind of one round.
    struct Dealt {
        FixedVector<Card, 2> hidden = {};
        Turn last_turn = {};
        std::uint32_t announced = 0;  // A bit for each seat's each side bet whose result is told.
    };

    static constexpr std::size_t index(int number) { return static_cast<std::size_t>(number); }

    /// The first of the face-down cards when so many are left.
    const Card& next_hidden(int left) const { return *(dealt_.hidden.end() - left); }

    /// Gives the round what it asks for, and records it.
    template <class Draw>
    struct Host {
        Table& table;
        Draw& draw;

        BLACKJACK_INLINE const Card* deal_face_up() { return draw(); }
        const Card* turn_over() { return &table.next_hidden(table.round_.face_down()); }

        BLACKJACK_INLINE bool deal_face_down() {
            const Card* const card = draw();
            if (card == nullptr) return false;
            table.dealt_.hidden.push_back(*card);
            table.log_.note(EventKind::card);
            return true;
        }

        BLACKJACK_INLINE std::optional<bool> peek() {
            const Round& round = table.round_;
            const bool natural =
                peek_finds_natural(round.rules(), round.dealer(), table.dealt_.hidden);
            table.log_.peek(natural);
            return natural;
        }

        BLACKJACK_INLINE void landed(Turn at, Card card, const Hand& hand, bool turned_over) {
            const Round& round = table.round_;
            const bool natural =
                hand.natural() &&
                (at == EventLog::nobody ? round.dealer_has_natural() : round.is_natural(hand));
            table.seen_.add(card);
            table.log_.card(turned_over ? EventKind::reveal : EventKind::card, at, card, hand,
                            natural);
        }

        BLACKJACK_INLINE void judge_side_bets() {
            if (!table.round_.rules().side_bets.empty()) table.announce_side_bets();
        }

        BLACKJACK_INLINE void hand_settled(Turn at, Outcome outcome, Money net) const {
            table.log_.payment(at, outcome, net);
        }

        BLACKJACK_INLINE void seat_settled(int seat, const Player& player,
                                           const SeatSettlement& paid) const {
            if (player.insurance() > 0)
                table.log_.money(EventKind::insurance_payment, seat, paid.insurance_net);
            if (paid.refund > 0) table.log_.money(EventKind::refund, seat, paid.refund);
        }

        void side_bet_settled(int seat, std::size_t bet, SideBetResult result) const {
            table.log_.side_bet(EventKind::side_bet_payment, seat, bet, result.line, result.net);
        }
    };

    BLACKJACK_NOINLINE void record_moved_card(EventKind kind, Turn to) {
        log_.card(kind, to, hand_at(to).cards().back(), hand_at(to), false);
    }

    template <class Visit>
    void for_each_side_bet(const Visit& visit) const {
        for (int seat = 0; const Player& player : round_.players()) {
            for (std::size_t bet = 0; bet < round_.rules().side_bets.size(); ++bet) {
                if (player.side_stake(bet) > 0) visit(seat, player, bet);
            }
            ++seat;
        }
    }

    BLACKJACK_NOINLINE void record_side_bets() {
        for_each_side_bet([&](int seat, const Player& player, std::size_t bet) {
            log_.side_bet(EventKind::side_bet, seat, bet, no_line, player.side_stake(bet));
        });
    }

    BLACKJACK_NOINLINE void announce_side_bets() {
        for_each_side_bet([&](int seat, const Player& player, std::size_t bet) {
            const std::uint32_t bit = 1U << ((index(seat) * SideBets::max_size) + bet);
            if ((dealt_.announced & bit) != 0) return;
            if (const auto result = RoundAccess::side_bet(round_, player, bet)) {
                log_.side_bet(EventKind::side_bet_result, seat, bet, result->line, result->net);
                dealt_.announced |= bit;
            }
        });
    }

    Dealt dealt_;
    CardCounts seen_;
    Round round_;
    EventLog log_;
};

}  // namespace blackjack::detail
