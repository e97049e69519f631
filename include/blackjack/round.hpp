#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

#include "action.hpp"
#include "detail/play/bets.hpp"
#include "detail/play/held_hands.hpp"
#include "detail/play/legality.hpp"
#include "detail/play/refusals.hpp"
#include "detail/play/settlement.hpp"
#include "detail/play/side_settlement.hpp"
#include "hand.hpp"
#include "player.hpp"
#include "rules.hpp"
#include "status.hpp"

namespace blackjack {

/// What a `Round` needs next.
enum class Waiting : std::uint8_t { nothing, card, peek, decision };

template <>
inline constexpr auto detail::names<Waiting> =
    detail::name_list("nothing", "card", "peek", "decision");

/// A hand at the table. Both count from 0.
struct Turn {
    int seat = 0;
    int hand = 0;

    constexpr bool operator==(const Turn&) const = default;
};

/// All that can be on the table before the cards.
struct Opening {
    std::span<const Money> bets;                           ///< For each seat; 0 sits out.
    std::span<const int> owners = {};                      ///< For each seat, or none: its own.
    std::span<const std::optional<Money>> bankrolls = {};  ///< For each owner, or none: no limits.
    std::span<const SideStake> side_bets = {};
};

namespace detail {

struct RoundAccess;

/// A round plays on for as long as its host has what it asks for: `deal_face_up`, `turn_over`,
/// `deal_face_down` and `peek`. A card comes as an optional or a pointer. `Game` is a host with a
/// deck, and writes down what the round tells it. This is a host's part when it doesn't listen.
struct SilentHost {
    static void landed(Turn /*place*/, Card /*card*/, const Hand& /*hand*/, bool /*turned*/) {}
    static void judge_side_bets() {}
    static void hand_settled(Turn /*place*/, Outcome /*outcome*/, Money /*net*/) {}
    static void seat_settled(int /*seat*/, const Player& /*player*/,
                             const SeatSettlement& /*paid*/) {}
    static void side_bet_settled(int /*seat*/, std::size_t /*index*/, SideBetResult /*result*/) {}
};

}  // namespace detail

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

    /// Replays and checks what `Game::history` wrote. It needs <blackjack/history.hpp>.
    static inline Result<Round> load(std::string_view history);

    /// Starts a round with a bet for each seat, where 0 sits out. A seat without a bankroll has no
    /// limit.
    Status deal(std::span<const Money> bets, std::span<const std::optional<Money>> bankrolls = {}) {
        return deal_with({.bets = bets, .bankrolls = bankrolls});
    }

    Status deal(std::initializer_list<Money> bets) { return deal({bets.begin(), bets.size()}, {}); }

    /// As `deal`, with owners and side bets.
    Status deal_with(const Opening& placed) {
        if (!over()) return in_progress();
        const auto seating =
            detail::Seating::create(rules_, placed.bets.size(), placed.owners, placed.bankrolls);
        if (!seating) return seating.status();
        if (Status status = take_bets(*seating, placed.bets, placed.side_bets); !status)
            return status;
        return resume();
    }

    /// Supplies the next face-up card, for the hand in `turn()` or else for the dealer.
    Status give(Card card) {
        if (waiting() != Waiting::card) return out_of_order("give a card");
        if (now_.phase == Phase::dealer && face_down() > 0 && contradicts_peek(card)) {
            return detail::invalid("the dealer cannot turn over ", detail::rank_letter(card),
                                   ": the peek found ",
                                   now_.peek_found_natural == true ? "a natural" : "no natural");
        }
        return resume(card, {});
    }

    /// Says whether the dealer's peek found a natural.
    Status peek(bool natural) {
        if (waiting() != Waiting::peek) return out_of_order("peek");
        now_.peek_found_natural = natural;
        return resume({}, natural);
    }

    /// Plays the decision of the seat in `turn()`.
    Status act(Action action) { return play(action); }

    /// As `act`, with an amount.
    Status play(const Move& move) {
        if (Status status = why_not(move); !status) return status;
        decide(move);
        return resume();
    }

    /// Success, or the refusal that this move would get.
    BLACKJACK_INLINE Status why_not(const Move& move) const {
        if (legal_actions().contains(move.action) && !move.amount) return {};
        return check(move);
    }

    /// What the action would take from the bankroll, legal or not. 0 with no decision at hand.
    Money cost(Action action) const {
        if (waiting() != Waiting::decision) return 0;
        const detail::Situation at = situation();
        return detail::cost_of(detail::price_of(action, rules_, at), at.funds);
    }

    /// Ends the round in progress, and gives every stake back.
    Status cancel() {
        if (over()) return out_of_order("cancel");
        for (const Player& player : players()) pay(player, player.staked());
        now_.cancelled = true;
        now_.legal = {};
        now_.waiting = Waiting::nothing;
        return {};
    }

    const Rules& rules() const BLACKJACK_BORROWED { return rules_; }
    Waiting waiting() const { return now_.waiting; }
    bool over() const { return waiting() == Waiting::nothing; }
    bool cancelled() const { return now_.cancelled; }

    /// The hand that the card or the decision is for. None for the dealer's, and after the round.
    std::optional<Turn> turn() const {
        if (over() || is_dealers_turn()) return std::nullopt;
        return place();
    }

    /// None unless a decision is awaited.
    std::optional<Question> question() const {
        return waiting() == Waiting::decision ? std::optional(now_.question) : std::nullopt;
    }

    /// Empty unless a decision is awaited.
    Actions legal_actions() const { return now_.legal; }

    /// One for each seat, those that sit out included.
    std::span<const Player> players() const BLACKJACK_BORROWED {
        return {players_.data(), now_.seats};
    }

    /// The dealer's face-up cards.
    const Hand& dealer() const BLACKJACK_BORROWED { return dealer_; }

    /// How many more cards the dealer holds face down.
    int face_down() const { return now_.face_down; }

    /// Whether a seat's hand is a natural under these rules.
    bool is_natural(const Hand& hand) const { return detail::is_natural(rules_, hand); }
    bool dealer_has_natural() const { return final_dealer().natural; }

    /// What all the seats together gained. 0 until the round is settled.
    Money net() const {
        Money all = 0;
        for (const Player& player : players()) all += player.net();
        return all;
    }

private:
    friend struct detail::RoundAccess;

    // clang-format off
    enum class Phase : std::uint8_t {
        first_cards, second_cards, early_surrender, insurance, peek, switching, play, dealer
    };
    // clang-format on

    /// Where the round is. A new one assigns the whole of this.
    struct Progress {
        unsigned seat = 0;   // One past the last is the dealer.
        unsigned seats = 0;  // Between the two, since one load of both stalls after a store to one.
        unsigned hand = 0;
        int face_down = 0;
        Actions legal = {};
        Phase phase = Phase::first_cards;
        Waiting waiting = Waiting::nothing;
        Question question = Question::play;
        std::optional<bool> peek_found_natural = {};
        bool card_is_due = false;
        bool a_hand_waits = false;  // Of those that have ended.
        bool cancelled = false;
    };

    static constexpr Turn dealers{max_seats, 0};

    /// The host with just the one thing that the caller supplied.
    struct Input : detail::SilentHost {
        std::optional<Card> card = {};
        std::optional<bool> natural = {};

        std::optional<Card> deal_face_up() { return std::exchange(card, std::nullopt); }
        std::optional<Card> turn_over() { return deal_face_up(); }
        std::optional<bool> peek() const { return natural; }
        static bool deal_face_down() { return true; }
    };

    explicit Round(const Rules& rules) : dealer_(rules.aces), rules_(rules) {}

    BLACKJACK_NOINLINE Status resume(std::optional<Card> card = {},
                                     std::optional<bool> natural = {}) {
        Input input{{}, card, natural};
        play_on(input);
        return {};
    }

    // ---- The order of a round ----

    BLACKJACK_INLINE Status take_bets(const detail::Seating& seating, std::span<const Money> bets,
                                      std::span<const SideStake> side_bets) {
        if (!over()) return in_progress();
        if (!side_bets.empty() || !detail::are_usual_bets(rules_, seating, bets)) {
            if (Status status = detail::check_bets(rules_, seating, bets, side_bets); !status)
                return status;
        }
        place_bets(seating, bets, side_bets);
        return {};
    }

    BLACKJACK_INLINE void place_bets(const detail::Seating& seating, std::span<const Money> bets,
                                     std::span<const SideStake> side_bets) {
        static constexpr Progress start;
        now_ = start;
        now_.seats = static_cast<unsigned>(bets.size());
        now_.waiting = Waiting::card;
        dealer_ = detail::empty_hands[static_cast<std::size_t>(rules_.aces)].hand;
        for (std::size_t seat = 0; seat < bets.size(); ++seat) {
            players_[seat].sit(bets[seat], seating.owners()[seat], seating.bankroll(seat),
                               rules_.aces);
        }
        for (const Player& player : players()) pay(player, -player.bet());
        for (const SideStake& stake : side_bets) take_side_bet(stake);
        begin(Phase::first_cards);
    }

    BLACKJACK_NOINLINE void take_side_bet(const SideStake& stake) {
        Player& player = players_[static_cast<std::size_t>(stake.seat)];
        player.seat_.side_stakes[*rules_.side_bets.find(stake.name)] = stake.amount;
        pay(player, -stake.amount);
    }

    /// The whole round, from wherever it stopped. Each step gives false when it has to wait.
    template <class Host>
    BLACKJACK_INLINE void play_on(Host& host) {
        if (now_.phase < Phase::play && !lead_up_to_play(host)) return;
        if (now_.phase == Phase::play && !play_hands(host)) return;
        if (play_dealer(host)) settle(host);
    }

    template <class Host>
    BLACKJACK_INLINE bool lead_up_to_play(Host& host) {
        if (now_.phase <= Phase::second_cards && !deal_opening(host)) return false;
        if (now_.phase == Phase::early_surrender && !offer_early_surrender()) return false;
        if (now_.phase == Phase::insurance && !offer_insurance()) return false;
        if (now_.phase == Phase::peek && !peek_for_natural(host)) return false;
        return now_.phase != Phase::switching || offer_switch();
    }

    // Two passes over the seats, each ending with the dealer.
    template <class Host>
    BLACKJACK_INLINE bool deal_opening(Host& host) {
        if (now_.phase == Phase::first_cards) {
            if (!deal_pass(host, 0)) return false;
            begin(Phase::second_cards);
        }
        if (!deal_pass(host, 1)) return false;
        host.judge_side_bets();
        if (detail::early_surrender_is_offered(rules_, up_value())) {
            begin(Phase::early_surrender);
        } else {
            begin_insurance();
        }
        return true;
    }

    template <class Host>
    BLACKJACK_INLINE bool deal_pass(Host& host, int pass) {
        for (; !is_dealers_turn(); go_to_seat(now_.seat + 1)) {
            Player& seat = player();
            Hand& hand = seat.hands_[0].hand;
            if (!take_card(host, hand, {static_cast<int>(now_.seat), 0})) return false;
            const auto nth = static_cast<std::size_t>(pass);
            seat.seat_.dealt[nth] = hand.cards_[nth];
        }
        if (pass < rules_.dealer_shows) return take_card(host, dealer_, dealers);
        if (rules_.hole_card == HoleCard::none) return true;
        if (!host.deal_face_down()) return wait_for(Waiting::card);
        ++now_.face_down;
        return true;
    }

    bool offer_early_surrender() {
        if (!offer(Question::early_surrender)) return false;
        begin_insurance();
        return true;
    }

    /// The turn is the dealer's here, and again once every seat has answered.
    BLACKJACK_INLINE void begin_insurance() {
        now_.phase = Phase::peek;
        if (detail::insurance_is_offered(rules_, up_value())) begin(Phase::insurance);
    }

    bool offer_insurance() {
        if (!offer(Question::insurance)) return false;
        now_.phase = Phase::peek;
        return true;
    }

    /// Goes on round the table to the next seat that is asked.
    BLACKJACK_NOINLINE bool offer(Question question) {
        for (; !is_dealers_turn(); go_to_seat(now_.seat + 1)) {
            if (const auto asked =
                    detail::offer_to(question, rules_, final_hand(held()), situation())) {
                return ask(*asked, {Action::decline, detail::action_offered_by(*asked)});
            }
        }
        return true;
    }

    template <class Host>
    BLACKJACK_INLINE bool peek_for_natural(Host& host) {
        std::optional<bool> natural = false;
        if (detail::dealer_peeks(rules_, up_value())) {
            natural = face_down() > 0 ? host.peek() : dealer_has_natural();
        }
        if (!natural) return wait_for(Waiting::peek);
        if (*natural) {
            now_.phase = Phase::dealer;
        } else {
            begin(rules_.switching ? Phase::switching : Phase::play);
        }
        return true;
    }

    // A pair's seats bet alike, so the next seat with a bet is always the first of a pair.
    bool offer_switch() {
        if (!is_dealers_turn()) return ask(Question::switch_, {Action::decline, Action::switch_});
        begin(Phase::play);
        return true;
    }

    template <class Host>
    BLACKJACK_INLINE bool play_hands(Host& host) {
        while (!is_dealers_turn()) {
            Player& seat = player();
            PlayerHand& own = seat.hands_[now_.hand];
            if (now_.card_is_due || own.hand.size() < 2) {
                if (!take_card(host, own.hand, place())) return false;
                now_.card_is_due = false;
            }
            const detail::FinalHand hand = final_hand(own);
            if (!detail::ends_by_itself(rules_, hand)) {
                const Actions legal = actions_in_play(seat, own);
                if (legal != Actions{Action::stand}) return ask(Question::play, legal);
            }
            end_hand(detail::waits_for_dealer(rules_, hand));
        }
        now_.phase = Phase::dealer;
        return true;
    }

    template <class Host>
    BLACKJACK_INLINE bool play_dealer(Host& host) {
        for (; now_.face_down > 0; --now_.face_down) {
            if (!take_card(host, dealer_, dealers, true)) return false;
        }
        const bool plays_out = now_.a_hand_waits || (!rules_.side_bets.empty() &&
                                                     detail::dealer_is_bet_on(rules_, players()));
        while (plays_out ? detail::dealer_draws(rules_, dealer_.size_, dealer_.total_)
                         : dealer_.size() < 2 && natural_would_matter()) {
            if (!take_card(host, dealer_, dealers)) return false;
        }
        return true;
    }

    template <class Host>
    BLACKJACK_INLINE void settle(Host& host) {
        host.judge_side_bets();
        const detail::FinalDealer dealer = final_dealer();
        for (unsigned seat = 0; seat < now_.seats; ++seat) {
            settle_seat(host, players_[seat], static_cast<int>(seat), dealer);
        }
        now_.waiting = Waiting::nothing;
    }

    template <class Host>
    BLACKJACK_NOINLINE void settle_seat(const Host host, Player& player, int seat,
                                        detail::FinalDealer dealer) {
        detail::SeatSettler settler(rules_, dealer);
        for (int hand = 0; hand < player.seat_.hand_count; ++hand) {
            PlayerHand& own = player.hands_[static_cast<std::size_t>(hand)];
            const auto [outcome, net] = settler.settle(detail::staked_hand(rules_, own, dealer_));
            own.outcome = outcome;
            own.net = net;
            host.hand_settled({seat, hand}, outcome, net);
        }
        const detail::SeatSettlement paid = settler.finish(player.bet(), player.insurance());
        player.seat_.net = paid.net;
        host.seat_settled(seat, player, paid);
        if (!rules_.side_bets.empty()) settle_side_bets(host, player, seat);
        if (player.bankroll()) pay(player, player.staked() + player.net());
    }

    template <class Host>
    BLACKJACK_NOINLINE void settle_side_bets(const Host host, Player& player, int seat) {
        for (std::size_t index = 0; index < rules_.side_bets.size(); ++index) {
            if (const auto result = side_bet(player, index)) {
                player.seat_.net += result->net;
                host.side_bet_settled(seat, index, *result);
            }
        }
    }

    // ---- Its steps ----

    template <class Host>
    BLACKJACK_INLINE bool take_card(Host& host, Hand& hand, Turn at, bool turned_over = false) {
        const auto next = turned_over ? host.turn_over() : host.deal_face_up();
        if (!next) return wait_for(Waiting::card);
        const Card card = *next;
        hand.append(card);
        host.landed(at, card, hand, turned_over);
        return true;
    }

    /// What a move put on the table.
    struct Staked {
        Money own = 0;
        Money free = 0;
    };

    /// Takes a legal move.
    BLACKJACK_INLINE Staked decide(const Move& move) {
        Staked staked;
        now_.legal = {};
        switch (move.action) {
            case Action::stand: end_hand(true); break;  // Any other hand would not be asked.
            case Action::hit: now_.card_is_due = true; break;
            case Action::double_:
                staked = stake(move);
                held().stake += staked.own;
                held().free_stake += staked.free;
                held().doubled = true;
                ++held().doubles;
                now_.card_is_due = true;
                break;
            case Action::split:
                staked = stake(move);
                player().split(now_.hand, staked.own, staked.free);
                break;
            case Action::insure:
                staked = stake(move);
                player().seat_.insurance = staked.own;
                break;
            case Action::surrender: held().surrendered = true; break;
            case Action::even_money: held().took_even_money = true; break;
            case Action::switch_:
                player().switch_second_card(players_[now_.seat + 1].seat_.dealt[1]);
                players_[now_.seat + 1].switch_second_card(player().seat_.dealt[1]);
                break;
            case Action::decline: break;
        }
        if (now_.question != Question::play) {
            go_to_seat(now_.seat + (now_.question == Question::switch_ ? 2 : 1));
        }
        return staked;
    }

    BLACKJACK_NOINLINE Staked stake(const Move& move) {
        const detail::Situation at = situation();
        const detail::Price price = detail::price_of(move.action, rules_, at);
        const Staked staked{move.amount.value_or(detail::cost_of(price, at.funds)), price.free};
        pay(player(), -staked.own);
        return staked;
    }

    /// Adds to the bankroll of the seat's owner, which each of the owner's seats shows.
    BLACKJACK_INLINE void pay(const Player& seat, Money amount) {
        if (!seat.bankroll()) return;
        for (Player& each : std::span(players_.data(), now_.seats)) {
            if (each.owner() == seat.owner()) each.seat_.bankroll += amount;
        }
    }

    bool ask(Question question, Actions legal) {
        now_.question = question;
        now_.legal = legal;
        return wait_for(Waiting::decision);
    }

    bool wait_for(Waiting what) {
        now_.waiting = what;
        return false;
    }

    BLACKJACK_INLINE void begin(Phase phase) {
        now_.phase = phase;
        go_to_seat(0);
    }

    BLACKJACK_INLINE void end_hand(bool waits_for_dealer) {
        now_.a_hand_waits |= waits_for_dealer;
        if (++now_.hand < player().hands().size()) return;
        now_.hand = 0;
        go_to_seat(now_.seat + 1);
    }

    /// Or past it, if it sits out.
    BLACKJACK_INLINE void go_to_seat(unsigned seat) {
        while (seat < now_.seats && players_[seat].bet() == 0) ++seat;
        now_.seat = seat;
    }

    // ---- What the rules make of the table ----

    bool is_dealers_turn() const { return now_.seat == now_.seats; }
    Turn place() const { return {static_cast<int>(now_.seat), static_cast<int>(now_.hand)}; }
    Player& player() { return players_[now_.seat]; }
    PlayerHand& held() { return player().hands_[now_.hand]; }
    int up_value() const { return detail::up_value(rules_, dealer_); }

    BLACKJACK_NOINLINE detail::Situation situation(Question asked) const {
        const Player& seat = players_[now_.seat];
        detail::Situation at =
            detail::situation_in_play(rules_, seat, seat.hands_[now_.hand], dealer_);
        at.question = asked;
        return at;
    }

    detail::Situation situation() const { return situation(now_.question); }

    BLACKJACK_NOINLINE Actions actions_in_play(const Player& seat, const PlayerHand& own) const {
        return detail::legal_actions(rules_, detail::situation_in_play(rules_, seat, own, dealer_));
    }

    BLACKJACK_INLINE detail::FinalHand final_hand(const PlayerHand& own) const {
        return detail::final_hand(rules_, own, dealer_);
    }

    BLACKJACK_INLINE detail::FinalDealer final_dealer() const {
        return detail::final_dealer(rules_, dealer_.size_, dealer_.total_);
    }

    /// None if the seat has not placed it, or the face-up cards do not decide it yet.
    BLACKJACK_NOINLINE std::optional<detail::SideBetResult> side_bet(const Player& seat,
                                                                     std::size_t index) const {
        const bool dealt = now_.phase > Phase::second_cards || seat.hands_[0].hand.size() == 2;
        if (seat.side_stake(index) == 0 || !dealt || cancelled()) return std::nullopt;
        return detail::decided_side_bet(rules_, rules_.side_bets[index], seat.side_stake(index),
                                        seat.seat_.dealt, dealer_);
    }

    // With no hole card and no hand waiting, only this is a reason to draw the second card.
    BLACKJACK_COLD bool natural_would_matter() const {
        if (!detail::natural_is_possible(rules_, up_value())) return false;
        for (const Player& seat : players()) {
            if (detail::natural_changes(rules_, seat, dealer_)) return true;
            for (std::size_t index = 0; index < rules_.side_bets.size(); ++index) {
                if (seat.side_stake(index) > 0 && !side_bet(seat, index)) return true;
            }
        }
        return false;
    }

    // ---- Refusals ----

    bool contradicts_peek(Card card) const {
        if (dealer_.size() == 0) {
            return now_.peek_found_natural == true &&
                   !detail::natural_is_possible(rules_, card.value());
        }
        const bool natural = detail::peek_finds_natural(rules_, dealer_, {&card, 1});
        return now_.peek_found_natural.value_or(natural) != natural;
    }

    BLACKJACK_COLD Status check(Move move) const {
        if (waiting() != Waiting::decision) return out_of_order(to_string(move.action));
        return detail::check_move(move, rules_, situation());
    }

    static Status in_progress() {
        return detail::illegal(Reason::round_in_progress, "cannot deal: a round is in progress");
    }

    BLACKJACK_COLD Status out_of_order(std::string_view call) const {
        if (over())
            return detail::illegal(Reason::no_round, "cannot ", call, ": no round is in progress");
        return detail::illegal(Reason::not_awaited, "cannot ", call, ": the round waits for a ",
                               to_string(waiting()));
    }

    Progress now_;
    Hand dealer_;
    Rules rules_;
    std::array<Player, max_seats> players_{};
};

}  // namespace blackjack
