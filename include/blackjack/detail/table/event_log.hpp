#pragma once

#include <cstdint>
#include <optional>

#include "../../event.hpp"
#include "../../view.hpp"
#include "../base/fixed_vector.hpp"

namespace blackjack::detail {

/// The events of one round, each written down as it happens, in four bytes and any amounts.
class EventLog {
public:
    static constexpr Turn nobody{max_seats, 0};

    std::size_t size() const { return records_.size(); }

    void clear() {
        records_.clear();
        amounts_.clear();
    }

    /// A burn, a face-down card, a cancel or the end.
    BLACKJACK_INLINE void note(EventKind kind) { add(kind, nobody, 0, 0); }

    void shuffle(std::size_t cards_left) {
        const auto cards = static_cast<unsigned>(cards_left);
        add(EventKind::shuffle, nobody, cards >> 8, cards & 0xFF);
    }

    void peek(bool natural) { add(EventKind::peek, nobody, 0, natural ? 1 : 0); }

    /// A face-up card, and the hand with it.
    BLACKJACK_INLINE void card(EventKind kind, Turn at, Card card, const Hand& hand, bool natural) {
        add(kind, at, total_of(hand).value_and_soft(),
            static_cast<unsigned>(card.index()) + (natural ? flag : 0));
    }

    BLACKJACK_INLINE void offer(Turn at, Question question, Actions legal) {
        static_assert(names<Action>.size() <= 12);
        add(EventKind::offer, at, (static_cast<unsigned>(question) << 4) + (legal.bits() >> 8),
            legal.bits() & 0xFF);
    }

    BLACKJACK_INLINE void bet(int seat, int owner, Money amount, std::optional<Money> left) {
        add_money(EventKind::bet, {seat, 0}, static_cast<unsigned>(owner), amount);
        amounts_.push_back(left.value_or(-1));
    }

    BLACKJACK_INLINE void action(Turn at, Action action, Money own, Money free) {
        const auto number = static_cast<unsigned>(action);
        if (own + free == 0) return add(EventKind::action, at, number, no_amount);
        add_money(EventKind::action, at, number + (free > 0 ? flag : 0), own + free);
    }

    BLACKJACK_INLINE void payment(Turn at, Outcome outcome, Money net) {
        add_money(EventKind::payment, at, static_cast<unsigned>(outcome), net);
    }

    /// The payment of insurance, or a refund.
    void money(EventKind kind, int seat, Money amount) { add_money(kind, {seat, 0}, 0, amount); }

    /// The stake, the result or the payment of the side bet with this place in the rules.
    void side_bet(EventKind kind, int seat, std::size_t index, LineNumber line, Money amount) {
        static_assert(SideBets::max_size <= max_hands, "its place is kept as a hand's is");
        add_money(kind, {seat, static_cast<int>(index)}, line, amount);
    }

    Event event(std::size_t index, const Rules& rules) const {
        const auto bits = static_cast<std::uint32_t>(records_[index]);
        const Turn at{static_cast<int>(bits >> 16 & 0xFF) / max_hands,
                      static_cast<int>(bits >> 16 & 0xFF) % max_hands};
        const unsigned high = bits >> 8 & 0xFF;
        const unsigned low = bits & 0xFF;
        Event event;
        event.kind = static_cast<EventKind>(bits >> 24);
        if (at.seat != nobody.seat) event.seat = at.seat;
        switch (event.kind) {
            case EventKind::shuffle: event.cards_left = static_cast<int>((high << 8) + low); break;
            case EventKind::peek: event.natural = low != 0; break;
            case EventKind::card:
            case EventKind::move:
            case EventKind::reveal:
            case EventKind::switch_:
                if (event.seat) event.hand = at.hand;
                if (high == 0) break;  // Face down.
                event.card = Card::from_index(static_cast<int>(low % flag));
                event.natural = low >= flag;
                event.value = static_cast<int>(high / 2);
                event.soft = high % 2 != 0;
                break;
            case EventKind::offer:
                event.hand = at.hand;
                event.question = static_cast<Question>(high >> 4);
                event.legal_actions = Actions::from_bits(((high & 0xF) << 8) + low);
                break;
            case EventKind::bet:
                event.owner = static_cast<int>(high);
                event.amount = amounts_[low];
                if (amounts_[low + 1] >= 0) event.bankroll = amounts_[low + 1];
                break;
            case EventKind::action:
                event.hand = at.hand;
                event.action = static_cast<Action>(high % flag);
                if (low != no_amount)
                    (high >= flag ? event.free_stake : event.amount) = amounts_[low];
                break;
            case EventKind::payment:
                event.hand = at.hand;
                event.outcome = static_cast<Outcome>(high);
                [[fallthrough]];
            case EventKind::insurance_payment:
            case EventKind::refund: event.amount = amounts_[low]; break;
            case EventKind::side_bet:
            case EventKind::side_bet_result:
            case EventKind::side_bet_payment: {
                const SideBet& bet = rules.side_bets[static_cast<std::size_t>(at.hand)];
                event.side_bet = bet.name();
                event.line = line_of(bet, static_cast<LineNumber>(high));
                (event.kind == EventKind::side_bet_result ? event.prize : event.amount) =
                    amounts_[low];
                break;
            }
            case EventKind::burn:
            case EventKind::cancel:
            case EventKind::end: break;
        }
        return event;
    }

private:
    // A type of its own, so that the compiler knows that writing one changes no other number.
    enum class Record : std::uint32_t {};

    static constexpr unsigned flag = 0x80;
    static constexpr unsigned no_amount = 0xFF;

    // A hand has at most 22 cards, 20 offers and 20 actions. A seat has 9 more events for its
    // splits, 8 for offers, 12 for side bets and 7 for money, and the dealer under 40.
    static constexpr std::size_t most_records = (max_seats * ((max_hands * 62) + 36)) + 40;

    // A seat's bet and bankroll, its side bets, insurance, splits, doubles, payments and refund.
    static constexpr std::size_t most_amounts =
        max_seats * (2 + (3 * SideBets::max_size) + 2 + (max_hands - 1) +
                     (std::size_t{max_hands} * max_doubles) + max_hands + 1);
    static_assert(most_amounts <= no_amount);

    BLACKJACK_INLINE void add(EventKind kind, Turn at, unsigned high, unsigned low) {
        const auto place = static_cast<unsigned>((at.seat * max_hands) + at.hand);
        records_.push_back(static_cast<Record>((static_cast<unsigned>(kind) << 24) + (place << 16) +
                                               (high << 8) + low));
    }

    BLACKJACK_INLINE void add_money(EventKind kind, Turn at, unsigned detail, Money amount) {
        add(kind, at, detail, static_cast<unsigned>(amounts_.size()));
        amounts_.push_back(amount);
    }

    FixedVector<Money, most_amounts> amounts_;
    FixedVector<Record, most_records> records_;
};

}  // namespace blackjack::detail
