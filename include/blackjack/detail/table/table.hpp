#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "../../event.hpp"
#include "../../round.hpp"
#include "../base/fixed_vector.hpp"

namespace blackjack::detail {

/// An event in four bytes. Amounts and totals are left out, since the round still has them.
class Record {
public:
    static constexpr int nobody = max_seats;

    constexpr Record() = default;
    constexpr Record(EventKind kind, Turn at = {nobody, 0}, unsigned payload = 0)
        : bits_(static_cast<Bits>((static_cast<unsigned>(kind) << 24) +
                                  (static_cast<unsigned>((at.seat * max_hands) + at.hand) << 16) +
                                  payload)) {}

    /// A face-up card, with the size of the hand once it joined.
    constexpr Record(EventKind kind, Turn at, Card card, std::size_t hand_size)
        : Record(kind, at,
                 static_cast<unsigned>(card.index()) + (static_cast<unsigned>(hand_size) << 8)) {}

    constexpr EventKind kind() const { return static_cast<EventKind>(bits() >> 24); }
    constexpr int seat() const { return static_cast<int>(bits() >> 16 & 0xFF) / max_hands; }
    constexpr int hand() const { return static_cast<int>(bits() >> 16 & 0xFF) % max_hands; }
    constexpr unsigned payload() const { return bits() & 0xFFFF; }
    constexpr std::size_t hand_size() const { return payload() >> 8; }

    /// None for a face-down card.
    constexpr std::optional<Card> card() const {
        if (hand_size() == 0) return std::nullopt;
        return Card::from_index(static_cast<int>(payload() & 0xFF));
    }

private:
    // A type of its own, so that the compiler knows that writing one changes no other number.
    enum class Bits : std::uint32_t {};

    constexpr std::uint32_t bits() const { return static_cast<std::uint32_t>(bits_); }

    Bits bits_{};
};

/// A round with what a dealer adds to it: the face-down cards, the record and the cards seen.
/// It does not know where cards come from, so a game and a save's replay both drive it.
class Table {
public:
    explicit Table(const Round& empty) : round_(empty) {}

    const Round& round() const { return round_; }
    const CardCounts& seen() const { return seen_; }
    void set_seen(const CardCounts& seen) { seen_ = seen; }

    /// The last hand that had a decision, or else the first that was dealt.
    Turn last_turn() const { return last_turn_; }

    /// The dealer's first or second face-down card of this round: a secret.
    Card hidden_card(std::size_t index) const { return hidden_[index]; }

    /// Clears the table for a shuffle between rounds, whose record then opens the next round's.
    void clear() {
        round_ = Round::create(round_.rules()).value();
        records_.clear();
        hidden_dealt_ = 0;
    }

    /// Places the bets. A shuffle that is recorded before `record_bets` comes first in the events.
    BLACKJACK_INLINE Status open(std::span<const Money> bets,
                                 std::span<const std::optional<Money>> bankrolls) {
        const bool follows_a_round = !round_.players().empty();
        if (Status status = round_.take_bets(bets, bankrolls); !status) return status;
        if (follows_a_round) records_.clear();
        last_turn_ = round_.place();
        hidden_dealt_ = 0;
        return {};
    }

    void record_bets() {
        static constexpr auto bets = [] {
            std::array<Record, max_seats + 1> each;  // Eight are copied faster than seven.
            for (int seat = 0; Record& bet : each) bet = {EventKind::bet, {seat++, 0}};
            return each;
        }();
        records_.push_first(bets, round_.players().size());
    }

    /// A shuffle of every card that is not on the table. A count restarts from those face up.
    void record_shuffle(std::size_t shoe_size, int burn) {
        if (cards_drawn() == 0) records_.clear();
        records_.push_back({EventKind::shuffle, dealer, static_cast<unsigned>(shoe_size)});
        for (int i = 0; i < burn; ++i) records_.push_back({EventKind::burn});
        seen_ = face_up_cards();
    }

    /// Deals on to the next decision or to the end. False if `draw()` has no card when one is due.
    template <class Draw>
    BLACKJACK_INLINE bool play_on(Draw& draw) {
        Host<Draw> host{*this, draw};
        round_.play_on(host);
        if (round_.waiting() == Waiting::decision) {
            last_turn_ = round_.place();
            records_.push_back({EventKind::offer, round_.place(), round_.legal_actions().bits()});
        } else if (round_.over()) {
            records_.push_back({EventKind::end});
        }
        return round_.waiting() != Waiting::card;
    }

    /// Takes a decision. `play_on` must follow.
    BLACKJACK_INLINE Status act(Action action) {
        if (!round_.legal_actions().contains(action)) return round_.refuse(action);
        const Turn at = round_.place();
        round_.decide(action);
        records_.push_back({EventKind::action, at, static_cast<unsigned>(action)});
        if (action == Action::split) {
            const Turn next{at.seat, at.hand + 1};
            records_.push_back({EventKind::move, next, hand_at(next).cards()[0], 1});
        }
        return {};
    }

    Status cancel() {
        if (Status status = round_.cancel(); !status) return status;
        records_.push_back({EventKind::cancel});
        int seat = 0;
        for (const Player& player : round_.players()) record_refund(seat++, player);
        records_.push_back({EventKind::end});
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

    /// What came back to a seat beyond the payments of its hands and its insurance.
    Money refund(const Player& player) const {
        const bool cancelled = round_.cancelled();
        Money paid = insurance_net(player.insurance(), !cancelled && round_.dealer_has_natural());
        for (const PlayerHand& held : player.hands()) paid += cancelled ? -held.stake : held.net;
        return player.net() - paid;
    }

    std::span<const Record> records() const { return {records_.data(), records_.size()}; }

private:
    static constexpr Turn dealer{Record::nobody, 0};

    // Each of 28 hands has at most 22 cards, 21 offers and 21 actions. The rest is under 200.
    static constexpr std::size_t most_records = 2048;

    static constexpr std::size_t index(int number) { return static_cast<std::size_t>(number); }

    /// The first of the face-down cards when so many are left.
    Card next_hidden(int left) const { return hidden_[index(hidden_dealt_ - left)]; }

    /// Gives the round what it asks for, and records it.
    template <class Draw>
    struct Host {
        Table& table;
        Draw& draw;

        BLACKJACK_INLINE std::optional<Card> deal_face_up() { return draw(); }
        std::optional<Card> turn_over() { return table.next_hidden(table.round_.face_down()); }

        BLACKJACK_INLINE bool deal_face_down() {
            const std::optional<Card> card = draw();
            if (!card) return false;
            table.hidden_[index(table.hidden_dealt_++)] = *card;
            table.records_.push_back({EventKind::card});
            return true;
        }

        BLACKJACK_INLINE std::optional<bool> peek() {
            const Rules& rules = table.round_.rules();
            const Card first = table.hidden_[0];
            const Card other =
                table.hidden_dealt_ == 2 ? table.hidden_[1] : table.round_.dealer().cards()[0];
            const Total total = Total(rules.aces).taking(first).taking(other);
            const bool natural = final_dealer(rules, 2, total).natural;
            table.records_.push_back({EventKind::peek, dealer, static_cast<unsigned>(natural)});
            return natural;
        }

        BLACKJACK_INLINE void settled(int seat, const Player& player, bool dealer_natural) {
            std::array<Record, max_hands> payments;
            for (int hand = 0; Record& payment : payments) {
                payment = {EventKind::payment, {seat, hand++}};
            }
            table.records_.push_first(payments, player.hands().size());
            if (player.insurance() > 0) {
                table.records_.push_back({EventKind::insurance_payment, {seat, 0}});
            }
            if (dealer_natural) table.record_refund(seat, player);
        }

        BLACKJACK_INLINE void landed(Turn at, Card card, std::size_t hand_size, bool turned_over) {
            table.seen_.add(card);
            table.records_.push_back(
                {turned_over ? EventKind::reveal : EventKind::card, at, card, hand_size});
        }
    };

    void record_refund(int seat, const Player& player) {
        if (refund(player) > 0) records_.push_back({EventKind::refund, {seat, 0}});
    }

    Round round_;
    std::array<Card, 2> hidden_{};
    int hidden_dealt_ = 0;
    Turn last_turn_;
    CardCounts seen_;
    FixedVector<Record, most_records> records_;
};

}  // namespace blackjack::detail
