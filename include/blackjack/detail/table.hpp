#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "../event.hpp"
#include "../round.hpp"
#include "fixed_vector.hpp"

namespace blackjack::detail {

/// An event in four bytes. Amounts are left out, since the round still has them.
class Record {
public:
    static constexpr int nobody = 7;

    constexpr Record() = default;
    constexpr Record(EventKind kind, Turn at = {nobody, 0}, unsigned payload = 0)
        : bits_(static_cast<unsigned>(kind) | static_cast<unsigned>(at.seat) << 8 |
                static_cast<unsigned>(at.hand) << 12 | payload << 16) {}

    /// A face-up card, with the total of the hand that it joined.
    constexpr Record(EventKind kind, Turn at, Card card, const Hand& hand, bool natural)
        : Record(kind, at,
                 static_cast<unsigned>(card.index()) | static_cast<unsigned>(hand.value()) << 6 |
                     static_cast<unsigned>(hand.soft()) << 12 |
                     static_cast<unsigned>(natural) << 13) {}

    constexpr EventKind kind() const { return static_cast<EventKind>(bits_ & 0xFF); }
    constexpr int seat() const { return static_cast<int>(bits_ >> 8 & 0xF); }
    constexpr int hand() const { return static_cast<int>(bits_ >> 12 & 0xF); }
    constexpr unsigned payload() const { return bits_ >> 16; }

    constexpr int value() const { return static_cast<int>(payload() >> 6 & 0x3F); }
    constexpr bool soft() const { return (payload() >> 12 & 1) != 0; }
    constexpr bool natural() const { return (payload() >> 13 & 1) != 0; }

    /// None for a face-down card, which adds nothing to a total.
    constexpr std::optional<Card> card() const {
        if (value() == 0) return std::nullopt;
        return Card::from_index(static_cast<int>(payload() & 0x3F));
    }

private:
    std::uint32_t bits_ = 0;
};

/// A round with what a dealer adds to it: the face-down cards, the record and the cards seen.
/// It does not know where cards come from, so a game and a save's replay both drive it.
class Table {
public:
    explicit Table(const Round& empty) : round_(empty) {}

    const Round& round() const { return round_; }
    const CardCounts& seen() const { return seen_; }
    void set_seen(const CardCounts& seen) { seen_ = seen; }

    /// Where the last hand that was played is.
    Turn last_turn() const { return last_turn_; }

    /// The dealer's first or second face-down card of this round: a secret.
    Card hidden_card(std::size_t index) const { return hidden_[index]; }
    std::optional<Money> opening_bankroll(std::size_t seat) const { return bankrolls_[seat]; }

    /// Clears the table for a shuffle between rounds, whose record then opens the next round's.
    void clear() {
        round_ = Round::create(round_.rules()).value();
        records_.clear();
        cards_drawn_ = hidden_dealt_ = hidden_turned_ = 0;
    }

    /// Places the bets. Whatever is noted before `record_bets` comes first in the events.
    Status open(std::span<const Money> bets, std::span<const std::optional<Money>> bankrolls) {
        const bool follows_a_round = !round_.players().empty();
        if (Status status = round_.deal(bets, bankrolls); !status) return status;
        if (follows_a_round) records_.clear();
        for (std::size_t seat = 0; seat < bets.size(); ++seat) bankrolls_[seat] = bankrolls[seat];
        cards_drawn_ = hidden_dealt_ = hidden_turned_ = 0;
        return {};
    }

    void record_bets() {
        const auto seats = static_cast<int>(round_.players().size());
        for (int seat = 0; seat < seats; ++seat) records_.push_back({EventKind::bet, {seat, 0}});
    }

    /// A shuffle of every card that is not on the table. A count restarts from those face up.
    void record_shuffle(std::size_t shoe_size, int burn) {
        if (cards_drawn_ == 0) records_.clear();
        records_.push_back({EventKind::shuffle, dealer, static_cast<unsigned>(shoe_size)});
        for (int i = 0; i < burn; ++i) records_.push_back({EventKind::burn});
        seen_ = face_up_cards();
    }

    /// Peeks and turns cards over, until a card is needed (true) or the table must wait (false).
    BLACKJACK_INLINE bool needs_card() {
        while (true) {
            if (hidden_dealt_ - hidden_turned_ < round_.face_down()) return true;
            const Waiting waiting = round_.waiting();
            if (waiting == Waiting::card) {
                if (round_.turn() || round_.face_down() == 0) return true;
                give_to_dealer(EventKind::reveal, hidden_[index(hidden_turned_++)]);
            } else if (waiting == Waiting::peek) {
                peek();
            } else {
                if (waiting == Waiting::decision) {
                    last_turn_ = round_.turn().value_or(Turn{});
                    records_.push_back(
                        {EventKind::offer, last_turn_, round_.legal_actions().bits()});
                } else {
                    record_payments();
                }
                return false;
            }
        }
    }

    /// Places the card that `needs_card` asked for.
    BLACKJACK_INLINE void place(Card card) {
        ++cards_drawn_;
        if (hidden_dealt_ - hidden_turned_ < round_.face_down()) {
            hidden_[index(hidden_dealt_++)] = card;
            records_.push_back({EventKind::card});
        } else if (const auto turn = round_.turn()) {
            (void)round_.give(card);
            last_turn_ = *turn;
            seen_.add(card);
            const Hand& hand = hand_at(*turn);
            records_.push_back({EventKind::card, *turn, card, hand, round_.is_natural(hand)});
        } else {
            give_to_dealer(EventKind::card, card);
        }
    }

    BLACKJACK_INLINE Status act(Action action) {
        if (Status status = round_.act(action); !status) return status;
        records_.push_back({EventKind::action, last_turn_, static_cast<unsigned>(action)});
        if (action == Action::split) {
            const Turn next{last_turn_.seat, last_turn_.hand + 1};
            records_.push_back(
                {EventKind::move, next, hand_at(next).cards()[0], hand_at(next), false});
        }
        return {};
    }

    Status cancel() {
        if (Status status = round_.cancel(); !status) return status;
        records_.push_back({EventKind::cancel});
        record_payments();
        return {};
    }

    const Hand& hand_at(Turn at) const {
        return round_.players()[index(at.seat)].hands()[index(at.hand)].hand;
    }

    int cards_drawn() const { return cards_drawn_; }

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
        for (int i = hidden_turned_; i < hidden_dealt_; ++i) cards.add(hidden_[index(i)]);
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

    BLACKJACK_INLINE void give_to_dealer(EventKind kind, Card card) {
        (void)round_.give(card);
        seen_.add(card);
        records_.push_back({kind, dealer, card, round_.dealer(), round_.dealer_has_natural()});
    }

    void peek() {
        const Aces aces = round_.rules().aces;
        const Card other = hidden_dealt_ == 2 ? hidden_[1] : round_.dealer().cards()[0];
        const bool natural =
            Total{}.plus(hidden_[0].value(), aces).plus(other.value(), aces).value() == 21;
        records_.push_back({EventKind::peek, dealer, static_cast<unsigned>(natural)});
        (void)round_.peek(natural);
    }

    void record_payments() {
        int seat = 0;
        for (const Player& player : round_.players()) {
            if (!round_.cancelled()) {
                const auto hands = static_cast<int>(player.hands().size());
                for (int hand = 0; hand < hands; ++hand) {
                    records_.push_back({EventKind::payment, {seat, hand}});
                }
                if (player.insurance() > 0) {
                    records_.push_back({EventKind::insurance_payment, {seat, 0}});
                }
            }
            if ((round_.cancelled() || round_.dealer_has_natural()) && refund(player) > 0) {
                records_.push_back({EventKind::refund, {seat, 0}});
            }
            ++seat;
        }
        records_.push_back({EventKind::end});
    }

    Round round_;
    std::array<Card, 2> hidden_{};
    int hidden_dealt_ = 0;
    int hidden_turned_ = 0;
    int cards_drawn_ = 0;
    Turn last_turn_;
    std::array<std::optional<Money>, max_seats> bankrolls_{};
    CardCounts seen_;
    FixedVector<Record, most_records> records_;
};

}  // namespace blackjack::detail
