#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>

#include "action.hpp"
#include "detail/bets.hpp"
#include "detail/legality.hpp"
#include "detail/settlement.hpp"
#include "hand.hpp"
#include "player.hpp"
#include "rules.hpp"
#include "status.hpp"

namespace blackjack {

/// What a `Round` needs next.
enum class Waiting : std::uint8_t { nothing, card, peek, decision };

namespace detail {

template <>
inline constexpr auto names<Waiting> = name_list("nothing", "card", "peek", "decision");

}  // namespace detail

/// A hand at the table. Both count from 0.
struct Turn {
    int seat = 0;
    int hand = 0;

    constexpr bool operator==(const Turn&) const = default;
};

/// The rules of one round, as a state machine that knows only what the players know.
///
/// It draws no card: `waiting()` says what it needs, and `give`, `peek` and `act` supply it. A
/// face-down card is given when it is turned over. A refused call changes nothing.
class Round {
public:
    /// An empty table, ready for `deal`.
    static Result<Round> create(const Rules& rules = {}) {
        if (Status status = rules.validate(); !status) return status;
        return Round(rules);
    }

    /// Starts a round with a bet for each seat, where 0 sits out. A seat without a bankroll has no
    /// limit.
    Status deal(std::span<const Money> bets, std::span<const std::optional<Money>> bankrolls = {}) {
        if (!over()) return detail::illegal("cannot deal: a round is in progress");
        if (Status status = detail::check_bets(rules_, bets, bankrolls); !status) return status;
        seats_ = bets.size();
        betting_seats_ = 1U << dealer_place;
        for (std::size_t seat = 0; seat < seats_; ++seat) {
            players_[seat].sit(bets[seat], bankrolls.empty() ? std::nullopt : bankrolls[seat],
                               rules_.aces);
            betting_seats_ |= static_cast<unsigned>(bets[seat] > 0) << seat;
        }
        dealer_ = Hand(rules_.aces);
        face_down_ = passes_ = 0;
        peek_found_natural_.reset();
        cancelled_ = a_hand_waits_ = false;
        begin(Phase::opening);
        waiting_ = Waiting::card;
        return {};
    }

    Status deal(std::initializer_list<Money> bets) { return deal({bets.begin(), bets.size()}, {}); }

    /// Supplies the next face-up card, for the hand in `turn()` or else for the dealer.
    BLACKJACK_INLINE Status give(Card card) {
        if (waiting_ != Waiting::card) return out_of_order("give a card");
        if (phase_ == Phase::dealer) return give_to_dealer(card);
        (seat_ == dealer_place ? dealer_ : current().hand).append(card);
        if (phase_ == Phase::opening) {
            continue_opening();
        } else {
            continue_play();
        }
        return {};
    }

    /// Says whether the dealer's peek found a natural.
    Status peek(bool natural) {
        if (waiting_ != Waiting::peek) return out_of_order("peek");
        peek_found_natural_ = natural;
        after_peek(natural);
        return {};
    }

    /// Plays the decision of the seat in `turn()`.
    Status act(Action action) {
        if (waiting_ != Waiting::decision) return out_of_order(to_string(action));
        if (!legal_.contains(action)) return detail::explain_obstacle(action, rules_, situation());
        legal_ = {};
        Player& player = players_[seat_];
        if (action == Action::surrender) current().surrendered = true;
        if (phase_ != Phase::play) {
            if (action == Action::insure) player.insure();
            seat_ = next_seat(seat_ + 1);
            continue_offers();
        } else if (action == Action::stand || action == Action::surrender) {
            continue_play(true);
        } else {
            if (action == Action::double_) player.double_stake(current());
            if (action == Action::split) player.split(hand_);
            waiting_ = Waiting::card;
        }
        return {};
    }

    /// Ends the round in progress, and gives every stake back.
    Status cancel() {
        if (over()) return out_of_order("cancel");
        for (std::size_t seat = 0; seat < seats_; ++seat) players_[seat].leave_with(0);
        cancelled_ = true;
        legal_ = {};
        waiting_ = Waiting::nothing;
        return {};
    }

    const Rules& rules() const { return rules_; }
    Waiting waiting() const { return waiting_; }
    bool over() const { return waiting_ == Waiting::nothing; }
    bool cancelled() const { return cancelled_; }

    /// The hand that the card or the decision is for. None for the dealer's, and after the round.
    std::optional<Turn> turn() const {
        if (over() || seat_ == dealer_place) return std::nullopt;
        return Turn{static_cast<int>(seat_), static_cast<int>(hand_)};
    }

    /// Empty unless a decision is awaited.
    Actions legal_actions() const { return legal_; }

    /// One for each seat, those that sit out included.
    std::span<const Player> players() const { return {players_.data(), seats_}; }

    /// The dealer's face-up cards.
    const Hand& dealer() const { return dealer_; }

    /// How many more cards the dealer holds face down.
    int face_down() const { return face_down_; }

    /// Whether a seat's hand is a natural under these rules.
    bool is_natural(const Hand& hand) const {
        return hand.natural() & (rules_.player_natural != PlayerNatural::plain);
    }

    bool dealer_has_natural() const {
        return dealer_.natural() & (rules_.dealer_natural != DealerNatural::plain);
    }

    /// What all the seats together gained. 0 until the round is settled.
    Money net() const {
        Money sum = 0;
        for (const Player& player : players()) sum += player.net();
        return sum;
    }

private:
    enum class Phase : std::uint8_t { opening, early_surrender, insurance, play, dealer };

    static constexpr std::size_t dealer_place = max_seats;  // After the last seat.

    explicit Round(const Rules& rules) : rules_(rules), dealer_(rules.aces) {}

    PlayerHand& current() { return players_[seat_].hands_[hand_]; }
    int up_value() const { return dealer_.cards_[0].value(); }
    Surrender surrender_rule() const { return detail::surrender_against(rules_, up_value()); }

    /// The first seat with a bet from `from` on, or the dealer's place.
    std::size_t next_seat(std::size_t from) const {
        return from + static_cast<std::size_t>(std::countr_zero(betting_seats_ >> from));
    }

    void begin(Phase phase) {
        phase_ = phase;
        seat_ = next_seat(0);
        hand_ = 0;
    }

    // The deal: two passes over the seats, each ending with the dealer.
    BLACKJACK_INLINE void continue_opening() {
        if (seat_ != dealer_place) {
            seat_ = next_seat(seat_ + 1);
            if (seat_ != dealer_place || passes_ < rules_.dealer_shows) return;
            if (rules_.hole_card != HoleCard::none) ++face_down_;
        }
        if (++passes_ < 2) {
            seat_ = next_seat(0);
        } else {
            after_opening();
        }
    }

    void after_opening() {
        const bool peeks = detail::dealer_peeks(rules_, up_value());
        if (surrender_rule() == Surrender::early && peeks) {
            begin(Phase::early_surrender);
        } else {
            begin_insurance();
        }
        continue_offers();
    }

    void begin_insurance() {
        begin(Phase::insurance);
        if (!detail::insurance_is_offered(rules_, up_value())) seat_ = dealer_place;
    }

    bool gets_offer(const Player& player) const {
        const PlayerHand& held = player.hands_[0];
        if (held.hand.busted() || held.surrendered) return false;
        const bool natural = is_natural(held.hand);
        if (phase_ == Phase::early_surrender) return !natural;
        if (natural && rules_.player_natural == PlayerNatural::unbeatable) return false;
        const Money stake = detail::insurance_stake(player.bet());
        return stake > 0 && player.covers(stake);
    }

    // Early surrender goes round the table, then insurance, and then the dealer peeks.
    void continue_offers() {
        while (seat_ != dealer_place || phase_ == Phase::early_surrender) {
            if (seat_ == dealer_place) {
                begin_insurance();
            } else if (gets_offer(players_[seat_])) {
                legal_ = detail::legal_actions(rules_, situation());
                waiting_ = Waiting::decision;
                return;
            } else {
                seat_ = next_seat(seat_ + 1);
            }
        }
        if (face_down_ > 0 && detail::dealer_peeks(rules_, up_value())) {
            waiting_ = Waiting::peek;
        } else {
            after_peek(dealer_has_natural());  // With both cards up, all can see it.
        }
    }

    void after_peek(bool natural) {
        if (natural) return begin_dealer();
        begin(Phase::play);
        continue_play();
    }

    BLACKJACK_INLINE detail::Situation situation() const {
        const Player& player = players_[seat_];
        const Hand& hand = player.hands_[hand_].hand;
        detail::Question question = detail::Question::play;
        if (phase_ == Phase::early_surrender) question = detail::Question::early_surrender;
        if (phase_ == Phase::insurance) question = detail::Question::insurance;
        return {.question = question,
                .first = hand.cards_[0],
                .second = hand.cards_[1],
                .cards = hand.size_,
                .value = hand.value(),
                .soft = hand.soft(),
                .hands = player.hand_count_,
                .covers_another_bet = player.covers(player.bet()),
                .surrender = surrender_rule()};
    }

    // Moves on to the next hand that needs a card or a decision, or else to the dealer.
    void continue_play(bool hand_is_done = false) {
        for (; seat_ != dealer_place; hand_is_done = false) {
            const PlayerHand& held = current();
            const Hand& hand = held.hand;
            if (hand.size() < 2) {
                waiting_ = Waiting::card;
                return;
            }
            if (!hand_is_done && !held.doubled && !held.surrendered && !is_natural(hand) &&
                !detail::ends_by_itself(rules_, hand.size_, hand.value())) {
                const Actions legal = detail::legal_actions(rules_, situation());
                if (legal != Actions{Action::stand}) {
                    legal_ = legal;
                    waiting_ = Waiting::decision;
                    return;
                }
            }
            a_hand_waits_ |= final_hand(held).waits_for_dealer();
            if (++hand_ == players_[seat_].hands().size()) {
                seat_ = next_seat(seat_ + 1);
                hand_ = 0;
            }
        }
        begin_dealer();
    }

    void begin_dealer() {
        phase_ = Phase::dealer;
        seat_ = dealer_place;
        if (face_down_ == 0 && dealer_.size() == 1 && !a_hand_waits_ && !natural_would_matter()) {
            return settle();
        }
        continue_dealer();
    }

    BLACKJACK_INLINE void continue_dealer() {
        const bool hits = a_hand_waits_ && !dealer_has_natural() &&
                          rules_.dealer.hits(dealer_.value(), dealer_.soft());
        if (dealer_.size() < 2 || hits) {
            waiting_ = Waiting::card;
        } else {
            settle();
        }
    }

    BLACKJACK_INLINE Status give_to_dealer(Card card) {
        if (face_down_ > 0) {
            if (contradicts_peek(card)) {
                return detail::invalid("the dealer cannot turn over ", detail::rank_letter(card),
                                       ": the peek found ",
                                       peek_found_natural_ == true ? "a natural" : "no natural");
            }
            --face_down_;
        }
        dealer_.append(card);
        continue_dealer();
        return {};
    }

    bool contradicts_peek(Card card) const {
        if (dealer_.size() == 0) {
            return peek_found_natural_ == true &&
                   !detail::natural_is_possible(rules_, card.value());
        }
        const bool natural = dealer_.total_.plus(card.value(), rules_.aces).value() == 21;
        return peek_found_natural_.value_or(natural) != natural;
    }

    BLACKJACK_INLINE detail::FinalHand final_hand(const PlayerHand& held) const {
        const Hand& hand = held.hand;
        return {.value = hand.value(),
                .natural = is_natural(hand),
                .charlie = detail::is_charlie(rules_, hand.size_, hand.value()),
                .surrendered = held.surrendered ? surrender_rule() : Surrender::none};
    }

    // With no hole card and no hand waiting, only this is a reason to draw the second card.
    bool natural_would_matter() const {
        if (!detail::natural_is_possible(rules_, up_value())) return false;
        for (const Player& player : players()) {
            Player with = player;
            Player without = player;
            settle(with, {.value = 21, .natural = true});
            settle(without, {.value = 21, .natural = false});
            if (with.net() != without.net()) return true;
            if (!std::equal(with.hands().begin(), with.hands().end(), without.hands().begin(),
                            [](const auto& a, const auto& b) { return a.outcome == b.outcome; })) {
                return true;
            }
        }
        return false;
    }

    void settle() {
        const detail::FinalDealer dealer{dealer_.value(), dealer_has_natural()};
        for (std::size_t seat = 0; seat < seats_; ++seat) settle(players_[seat], dealer);
        waiting_ = Waiting::nothing;
    }

    BLACKJACK_INLINE void settle(Player& player, const detail::FinalDealer& dealer) const {
        Money net = 0;
        for (PlayerHand& held : player.own_hands()) {
            const Outcome outcome = detail::outcome_of(rules_, final_hand(held), dealer);
            held.outcome = outcome;
            held.net = detail::net_of(rules_, outcome, held.stake);
            net += held.net;
        }
        if (dealer.natural) {
            detail::Stakes stakes;
            for (const PlayerHand& held : player.hands())
                stakes.add(held.stake, held.hand.busted());
            net = std::max(net,
                           -stakes.most_a_natural_takes(rules_.late_natural_takes, player.bet()));
        }
        player.leave_with(net + detail::insurance_net(player.insurance(), dealer.natural));
    }

    BLACKJACK_COLD Status out_of_order(std::string_view call) const {
        if (over()) return detail::illegal("cannot ", call, ": no round is in progress");
        return detail::illegal("cannot ", call, ": the round waits for a ", to_string(waiting_));
    }

    Rules rules_;
    std::array<Player, max_seats> players_{};
    Hand dealer_;
    std::size_t seats_ = 0;
    std::size_t seat_ = dealer_place;
    std::size_t hand_ = 0;
    unsigned betting_seats_ = 0;  // A bit for each, and one for the dealer's place.
    int face_down_ = 0;
    int passes_ = 0;
    Actions legal_;
    Phase phase_ = Phase::opening;
    Waiting waiting_ = Waiting::nothing;
    std::optional<bool> peek_found_natural_;
    bool a_hand_waits_ = false;
    bool cancelled_ = false;
};

}  // namespace blackjack
