#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <utility>

#include "action.hpp"
#include "detail/rules/bets.hpp"
#include "detail/rules/legality.hpp"
#include "detail/rules/settlement.hpp"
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

class Table;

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
        if (bankrolls.empty()) {
            bankrolls =
                std::span(detail::no_limits).first(std::min<std::size_t>(bets.size(), max_seats));
        }
        if (Status status = take_bets(bets, bankrolls); !status) return status;
        return resume({});
    }

    Status deal(std::initializer_list<Money> bets) { return deal({bets.begin(), bets.size()}, {}); }

    /// Supplies the next face-up card, for the hand in `turn()` or else for the dealer.
    Status give(Card card) {
        if (waiting_ != Waiting::card) return out_of_order("give a card");
        if (phase_ == Phase::dealer && face_down_ > 0 && contradicts_peek(card)) {
            return detail::invalid("the dealer cannot turn over ", detail::rank_letter(card),
                                   ": the peek found ",
                                   peek_found_natural_ == true ? "a natural" : "no natural");
        }
        return resume({.card = card});
    }

    /// Says whether the dealer's peek found a natural.
    Status peek(bool natural) {
        if (waiting_ != Waiting::peek) return out_of_order("peek");
        peek_found_natural_ = natural;
        return resume({.natural = natural});
    }

    /// Plays the decision of the seat in `turn()`.
    Status act(Action action) {
        if (!legal_.contains(action)) return refuse(action);
        decide(action);
        return resume({});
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
        return place();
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
    bool is_natural(const Hand& hand) const { return detail::is_natural(rules_, hand); }
    bool dealer_has_natural() const { return final_dealer().natural; }

    /// What all the seats together gained. 0 until the round is settled.
    Money net() const { return net_; }

private:
    friend class detail::Table;

    enum class Phase : std::uint8_t { opening, early_surrender, insurance, play, dealer };

    static constexpr std::size_t dealer_place = max_seats;  // After the last seat.
    static constexpr Turn dealers{max_seats, 0};

    /// The round plays on for as long as its host has what it asks for. `Game` is a host with a
    /// deck; this is the host with just the one thing that the caller supplied.
    struct Input {
        std::optional<Card> card = {};
        std::optional<bool> natural = {};

        std::optional<Card> deal_face_up() { return std::exchange(card, std::nullopt); }
        std::optional<Card> turn_over() { return deal_face_up(); }
        std::optional<bool> peek() const { return natural; }
        static bool deal_face_down() { return true; }
        static void settled(int /*seat*/, const Player& /*player*/, bool /*dealer_natural*/) {}
        static void landed(Turn /*place*/, Card /*card*/, std::size_t /*size*/, bool /*turned*/) {}
    };

    explicit Round(const Rules& rules) : rules_(rules), dealer_(rules.aces) {}

    Status resume(Input input) {
        play_on(input);
        return {};
    }

    BLACKJACK_INLINE Status take_bets(std::span<const Money> bets,
                                      std::span<const std::optional<Money>> bankrolls) {
        if (!over()) return detail::illegal("cannot deal: a round is in progress");
        if (Status status = detail::check_bets(rules_, bets, bankrolls); !status) return status;
        seats_ = bets.size();
        betting_seats_ = 1U << dealer_place;
        for (std::size_t seat = 0; seat < bets.size(); ++seat) {
            players_[seat].sit(bets[seat], bankrolls[seat], rules_.aces);
            betting_seats_ |= static_cast<unsigned>(bets[seat] > 0) << seat;
        }
        first_seat_ = next_seat(0);
        dealer_.clear(rules_.aces);
        net_ = face_down_ = passes_ = 0;
        peek_found_natural_ = std::optional<bool>();
        cancelled_ = a_hand_waits_ = card_is_due_ = false;
        begin(Phase::opening);
        waiting_ = Waiting::card;
        return {};
    }

    /// The whole round, from wherever it stopped. Each step gives false when it has to wait.
    template <class Host>
    BLACKJACK_INLINE void play_on(Host& host) {
        if (phase_ == Phase::opening && !deal_opening(host)) return;
        if (phase_ < Phase::play && !(make_offers() && peek_for_natural(host))) return;
        if (phase_ == Phase::play && !play_hands(host)) return;
        if (!play_dealer(host)) return;
        const detail::FinalDealer dealer = final_dealer();
        for (std::size_t seat = 0; seat < seats_; ++seat) {
            settle(players_[seat], dealer);
            net_ += players_[seat].net();
            host.settled(static_cast<int>(seat), players_[seat], dealer.natural);
        }
        waiting_ = Waiting::nothing;
    }

    // Two passes over the seats, each ending with the dealer.
    template <class Host>
    BLACKJACK_INLINE bool deal_opening(Host& host) {
        if (passes_ == 0 && !deal_pass(host, 0)) return false;
        if (!deal_pass(host, 1)) return false;
        up_value_ = dealer_.cards_[0].value();
        surrender_ = detail::surrender_against(rules_, up_value_);
        if (surrender_ == Surrender::early && detail::dealer_peeks(rules_, up_value_)) {
            begin(Phase::early_surrender);
        } else {
            begin_insurance();
        }
        return true;
    }

    template <class Host>
    BLACKJACK_INLINE bool deal_pass(Host& host, int pass) {
        for (std::size_t seat = seat_; seat != dealer_place; seat_ = seat = next_seat(seat + 1)) {
            const Turn first_hand{static_cast<int>(seat), 0};
            if (!take_card(host, players_[seat].hands_[0].hand, first_hand)) return false;
        }
        if (pass < rules_.dealer_shows) {
            if (!take_card(host, dealer_, dealers)) return false;
        } else if (rules_.hole_card != HoleCard::none) {
            if (!host.deal_face_down()) return wait_for(Waiting::card);
            ++face_down_;
        }
        seat_ = first_seat_;
        ++passes_;
        return true;
    }

    // Early surrender goes round the table, and then insurance.
    BLACKJACK_INLINE bool make_offers() {
        while (seat_ != dealer_place || phase_ == Phase::early_surrender) {
            if (seat_ == dealer_place) {
                begin_insurance();
            } else if (gets_offer(players_[seat_])) {
                legal_ = detail::legal_actions(rules_, situation(question()));
                return wait_for(Waiting::decision);
            } else {
                seat_ = next_seat(seat_ + 1);
            }
        }
        return true;
    }

    template <class Host>
    BLACKJACK_INLINE bool peek_for_natural(Host& host) {
        std::optional<bool> natural = false;
        if (detail::dealer_peeks(rules_, up_value_)) {
            natural = face_down_ > 0 ? host.peek() : dealer_has_natural();
        }
        if (!natural) return wait_for(Waiting::peek);
        begin(*natural ? Phase::dealer : Phase::play);
        return true;
    }

    template <class Host>
    BLACKJACK_INLINE bool play_hands(Host& host) {
        for (; seat_ != dealer_place; end_hand()) {
            PlayerHand& held = current();
            if (card_is_due_ || held.hand.size() < 2) {
                if (!take_card(host, held.hand, place())) return false;
                card_is_due_ = false;
            }
            if (held.doubled || held.surrendered ||
                detail::ends_by_itself(rules_, held.hand.size_, held.hand.value()) ||
                (held.hand.value() == 21 && is_natural(held.hand))) {
                continue;
            }
            const Actions legal = detail::legal_actions(rules_, situation(detail::Question::play));
            if (legal != Actions{Action::stand}) {
                legal_ = legal;
                return wait_for(Waiting::decision);
            }
        }
        phase_ = Phase::dealer;
        return true;
    }

    template <class Host>
    BLACKJACK_INLINE bool play_dealer(Host& host) {
        seat_ = dealer_place;
        for (; face_down_ > 0; --face_down_) {
            if (!take_card(host, dealer_, dealers, true)) return false;
        }
        const bool draws = a_hand_waits_ || (dealer_.size() < 2 && natural_would_matter());
        while (draws && detail::dealer_draws(rules_, dealer_.size_, dealer_.total_)) {
            if (!take_card(host, dealer_, dealers)) return false;
            if (!a_hand_waits_) break;
        }
        return true;
    }

    template <class Host>
    BLACKJACK_INLINE bool take_card(Host& host, Hand& hand, Turn at, bool turned_over = false) {
        const std::optional<Card> card = turned_over ? host.turn_over() : host.deal_face_up();
        if (!card) return wait_for(Waiting::card);
        hand.append(*card);
        host.landed(at, *card, hand.size(), turned_over);
        return true;
    }

    /// Takes a legal action.
    BLACKJACK_INLINE void decide(Action action) {
        legal_ = {};
        Player& player = players_[seat_];
        if (action == Action::surrender) current().surrendered = true;
        if (phase_ != Phase::play) {
            if (action == Action::insure) player.insure();
            seat_ = next_seat(seat_ + 1);
        } else if (action == Action::stand || action == Action::surrender) {
            end_hand();
        } else {
            if (action == Action::double_) player.double_stake(current());
            if (action == Action::split) player.split(hand_);
            card_is_due_ = true;
        }
    }

    BLACKJACK_INLINE void end_hand() {
        a_hand_waits_ |= final_hand(current()).waits_for_dealer();
        if (++hand_ == players_[seat_].hands().size()) {
            seat_ = next_seat(seat_ + 1);
            hand_ = 0;
        }
    }

    bool wait_for(Waiting what) {
        waiting_ = what;
        return false;
    }

    void begin(Phase phase) {
        phase_ = phase;
        seat_ = first_seat_;
        hand_ = 0;
    }

    void begin_insurance() {
        phase_ = Phase::insurance;
        seat_ = detail::insurance_is_offered(rules_, up_value_) ? first_seat_ : dealer_place;
    }

    /// The first seat with a bet from `from` on, or the dealer's place.
    std::size_t next_seat(std::size_t from) const {
        if (from >= seats_) return dealer_place;
        return from + static_cast<std::size_t>(std::countr_zero(betting_seats_ >> from));
    }

    Turn place() const { return {static_cast<int>(seat_), static_cast<int>(hand_)}; }
    PlayerHand& current() { return players_[seat_].hands_[hand_]; }

    bool gets_offer(const Player& player) const {
        const PlayerHand& held = player.hands_[0];
        if (held.hand.busted() || held.surrendered) return false;
        const bool natural = is_natural(held.hand);
        if (phase_ == Phase::early_surrender) return !natural;
        if (natural && rules_.player_natural == PlayerNatural::unbeatable) return false;
        const Money stake = detail::insurance_stake(player.bet());
        return stake > 0 && player.covers(stake);
    }

    detail::Question question() const {
        if (phase_ == Phase::early_surrender) return detail::Question::early_surrender;
        return phase_ == Phase::insurance ? detail::Question::insurance : detail::Question::play;
    }

    BLACKJACK_INLINE detail::Situation situation(detail::Question asked) const {
        const Player& player = players_[seat_];
        const Hand& hand = player.hands_[hand_].hand;
        return {.question = asked,
                .first = hand.cards_[0],
                .second = hand.cards_[1],
                .cards = hand.size_,
                .value = hand.value(),
                .soft = hand.soft(),
                .hands = static_cast<int>(player.hand_count_),
                .covers_another_bet = player.covers(player.bet()),
                .surrender = surrender_};
    }

    bool contradicts_peek(Card card) const {
        if (dealer_.size() == 0) {
            return peek_found_natural_ == true &&
                   !detail::natural_is_possible(rules_, card.value());
        }
        const bool natural = detail::final_dealer(rules_, 2, dealer_.total_.taking(card)).natural;
        return peek_found_natural_.value_or(natural) != natural;
    }

    BLACKJACK_INLINE detail::FinalHand final_hand(const PlayerHand& held) const {
        return detail::final_hand(rules_, held.hand,
                                  held.surrendered ? surrender_ : Surrender::none);
    }

    BLACKJACK_INLINE detail::FinalDealer final_dealer() const {
        return detail::final_dealer(rules_, dealer_.size_, dealer_.total_);
    }

    // With no hole card and no hand waiting, only this is a reason to draw the second card.
    bool natural_would_matter() const {
        if (!detail::natural_is_possible(rules_, up_value_)) return false;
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

    BLACKJACK_COLD Status refuse(Action action) const {
        if (waiting_ != Waiting::decision) return out_of_order(to_string(action));
        return detail::explain_obstacle(action, rules_, situation(question()));
    }

    BLACKJACK_COLD Status out_of_order(std::string_view call) const {
        if (over()) return detail::illegal("cannot ", call, ": no round is in progress");
        return detail::illegal("cannot ", call, ": the round waits for a ", to_string(waiting_));
    }

    Rules rules_;
    std::array<Player, max_seats> players_{};
    Hand dealer_;
    Money net_ = 0;
    std::size_t seats_ = 0;
    std::size_t first_seat_ = 0;
    std::size_t seat_ = dealer_place;
    std::size_t hand_ = 0;
    unsigned betting_seats_ = 0;  // A bit for each, and one for the dealer's place.
    int face_down_ = 0;
    int passes_ = 0;
    int up_value_ = 0;
    Actions legal_;
    Phase phase_ = Phase::opening;
    Waiting waiting_ = Waiting::nothing;
    std::optional<bool> peek_found_natural_;
    Surrender surrender_ = Surrender::none;  // The rule against this up card.
    bool card_is_due_ = false;
    bool a_hand_waits_ = false;
    bool cancelled_ = false;
};

}  // namespace blackjack
