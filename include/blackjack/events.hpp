#pragma once

#include <cstddef>
#include <iterator>

#include "detail/table/table.hpp"
#include "event.hpp"

namespace blackjack {

/// The events of a game's round so far. This reads from the game, so use it before the next call
/// that changes the game; each `Event` that it gives is yours to keep.
class Events {
public:
    class Iterator {
    public:
        using iterator_category = std::input_iterator_tag;
        using value_type = Event;
        using difference_type = std::ptrdiff_t;
        using pointer = void;
        using reference = Event;

        Iterator() = default;
        Iterator(const detail::Table* table, std::size_t index) : table_(table), index_(index) {}
        Event operator*() const { return Events(*table_)[index_]; }
        Iterator& operator++() {
            ++index_;
            return *this;
        }
        Iterator operator++(int) { return {table_, index_++}; }
        bool operator==(const Iterator&) const = default;

    private:
        const detail::Table* table_ = nullptr;
        std::size_t index_ = 0;
    };

    explicit Events(const detail::Table& table) : table_(&table) {}

    std::size_t size() const { return table_->records().size(); }
    bool empty() const { return size() == 0; }
    Iterator begin() const { return {table_, 0}; }
    Iterator end() const { return {table_, size()}; }

    /// `index` must be below `size()`.
    Event operator[](std::size_t index) const {
        const detail::Record record = table_->records()[index];
        Event event;
        event.kind = record.kind();
        if (event.kind == EventKind::shuffle) event.cards_left = static_cast<int>(record.payload());
        if (event.kind == EventKind::peek) event.natural = record.payload() != 0;
        if (event.kind == EventKind::card || event.kind == EventKind::move ||
            event.kind == EventKind::reveal) {
            add_card(record, event);
        }
        if (record.seat() != detail::Record::nobody) add_seat(record, event);
        return event;
    }

private:
    void add_card(detail::Record record, Event& event) const {
        event.card = record.card();
        if (!event.card) return;
        const Round& round = table_->round();
        const bool dealer = record.seat() == detail::Record::nobody;
        const Hand& now = dealer ? round.dealer() : table_->hand_at({record.seat(), record.hand()});
        // The cards before it are still there. It may not be, as a split moves a second card.
        Hand then = Hand::of(now.cards().first(record.hand_size() - 1), now.aces()).value();
        (void)then.add(*event.card);
        event.value = then.value();
        event.soft = then.soft();
        event.natural =
            then.natural() && (dealer ? round.dealer_has_natural() : round.is_natural(now));
    }

    void add_seat(detail::Record record, Event& event) const {
        const auto seat = static_cast<std::size_t>(record.seat());
        const Player& player = table_->round().players()[seat];
        event.seat = record.seat();
        switch (event.kind) {
            case EventKind::bet:
                event.amount = player.bet();
                event.bankroll = player.opening_bankroll();
                if (event.bankroll) *event.bankroll -= player.bet();
                return;
            case EventKind::insurance_payment:
                event.amount =
                    detail::insurance_net(player.insurance(), table_->round().dealer_has_natural());
                return;
            case EventKind::refund: event.amount = table_->refund(player); return;
            case EventKind::offer:
                event.legal_actions = Actions::from_bits(record.payload());
                break;
            case EventKind::action:
                event.action = static_cast<Action>(record.payload());
                if (event.action == Action::insure) event.amount = player.insurance();
                if (event.action == Action::double_ || event.action == Action::split) {
                    event.amount = player.bet();
                }
                break;
            case EventKind::payment:
                event.outcome = player.hands()[static_cast<std::size_t>(record.hand())].outcome;
                event.amount = player.hands()[static_cast<std::size_t>(record.hand())].net;
                break;
            default: break;
        }
        event.hand = record.hand();
    }

    const detail::Table* table_;
};

}  // namespace blackjack
