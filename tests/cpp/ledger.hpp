#pragma once

// The check that cards and money are conserved. It needs no test framework.

#include <array>
#include <blackjack/blackjack.hpp>
#include <cstddef>
#include <optional>
#include <string_view>

namespace blackjack::testing {

/// Keeps its own books from a game's events, and compares them with what the game says.
class Ledger {
public:
    /// Starts before the first round of a game that is not dealt from a stacked deck.
    explicit Ledger(const Game& game) {
        for (int seat = 0; seat < game.seats(); ++seat) bankroll(seat) = game.bankroll(seat);
    }

    /// Notes a deposit, or with a negative amount a withdrawal.
    void transfer(int seat, Money amount) { *bankroll(seat) += amount; }

    /// Call this once after each round, settled or cancelled. Says what is wrong, or gives "".
    std::string_view audit(const Game& game) {
        if (!game.over()) return "the round is not over";
        const std::string_view fault = audit_cards(game);
        return fault.empty() ? audit_money(game) : fault;
    }

private:
    std::optional<Money>& bankroll(int seat) { return bankrolls_[static_cast<std::size_t>(seat)]; }

    std::string_view audit_cards(const Game& game) {
        const int decks = game.rules().decks;
        CardCounts face_up;
        int on_table = 0;
        if (decks == 0) seen_ = {};
        for (const Event event : game.events()) {
            if (event.kind == EventKind::shuffle) {
                left_ = (decks * Card::count) - on_table;
                seen_ = face_up;
                if (event.cards_left != left_) return "a shuffle lost or gained cards";
            }
            if (event.kind == EventKind::card) ++on_table;
            if (decks > 0 && (event.kind == EventKind::card || event.kind == EventKind::burn)) {
                if (--left_ < 0) return "a card came from an empty shoe";
            }
            if (event.card && event.kind != EventKind::move) {
                face_up.add(*event.card);
                seen_.add(*event.card);
                if (decks > 0 && seen_[*event.card] > decks) return "a card came too often";
            }
        }
        if (decks > 0 && game.cards_left() != left_) return "the shoe lost or gained cards";
        if (game.seen() != seen_) return "the cards seen are not those shown";

        CardCounts held;
        on_table -= game.round().face_down();
        const auto gather = [&](const Hand& hand) {
            for (const Card card : hand.cards()) held.add(card);
            on_table -= static_cast<int>(hand.size());
        };
        gather(game.round().dealer());
        for (const Player& player : game.round().players()) {
            for (const PlayerHand& each : player.hands()) gather(each.hand);
        }
        return held == face_up && on_table == 0 ? "" : "the hands are not the cards dealt";
    }

    std::string_view audit_money(const Game& game) {
        std::array<Money, max_seats> staked{};
        std::array<Money, max_seats> paid{};
        for (const Event event : game.events()) {
            if (!event.seat) continue;
            const bool stakes = event.kind == EventKind::bet || event.kind == EventKind::action;
            (stakes ? staked : paid)[static_cast<std::size_t>(*event.seat)] += event.amount;
        }
        Money total = 0;
        for (int seat = 0; seat < game.seats(); ++seat) {
            const auto index = static_cast<std::size_t>(seat);
            const Player& player = game.round().players()[index];
            Money stakes = player.insurance();
            for (const PlayerHand& each : player.hands()) stakes += each.stake;
            if (stakes != staked[index]) return "the stakes are not those placed";

            const Money net = paid[index] - (game.round().cancelled() ? stakes : 0);
            if (net != player.net()) return "a seat's net is not its payments";
            if (net < -stakes) return "a seat lost more than it staked";
            if (net != 0 && game.round().cancelled()) return "a cancel kept money";
            if (bankroll(seat) && stakes > *bankroll(seat)) return "a stake was not covered";
            if (bankroll(seat)) transfer(seat, net);
            if (bankroll(seat) != game.bankroll(seat)) return "a bankroll lost or gained money";
            total += net;
        }
        return total == game.net() ? "" : "the net is not that of the seats";
    }

    std::array<std::optional<Money>, max_seats> bankrolls_{};
    CardCounts seen_;
    int left_ = 0;
};

}  // namespace blackjack::testing
