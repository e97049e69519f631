#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "deck.hpp"
#include "detail/table/game_state.hpp"
#include "detail/formats/save_format.hpp"
#include "events.hpp"
#include "round.hpp"
#include "view.hpp"

namespace blackjack {

/// How a table is set up. Give at most one of `seed`, `rng` and `deck`.
struct GameOptions {
    int seats = 1;

    /// One for all the seats, or one for each. A seat without one has no limit.
    std::vector<std::optional<Money>> bankroll = {};
    std::optional<std::uint64_t> seed = {};
    std::optional<Rng> rng = {};
    std::optional<Deck> deck = {};
};

/// Who a call comes from and what they last saw, so that a late or repeated one is refused.
struct Expected {
    std::optional<int> seat = {};
    std::optional<std::uint64_t> step = {};
};

/// A table: rounds dealt from a deck, with bankrolls, events and saved games.
///
/// Each call happens whole or not at all, even if an injected RNG throws, and none allocates
/// during a round. A copy plays on alone, but shares an injected RNG. Use a game from one thread
/// at a time.
class Game {
public:
    static Result<Game> create(const Rules& rules = {}, GameOptions options = {}) {
        const Result<Round> round = Round::create(rules);
        if (!round) return round.status();
        if (Status status = detail::check_seats(options.seats); !status) return status;
        const auto seats = static_cast<std::size_t>(options.seats);
        if (options.bankroll.size() <= 1) {
            const auto each = options.bankroll.empty() ? std::nullopt : options.bankroll[0];
            options.bankroll.assign(seats, each);
        }
        if (options.bankroll.size() != seats) {
            return detail::invalid("bankroll has ", options.bankroll.size(), " amounts for ", seats,
                                   seats == 1 ? " seat" : " seats");
        }
        for (const auto& bankroll : options.bankroll) {
            if (Status status = detail::check_bankroll(bankroll); !status) return status;
        }
        const Result<Deck> deck = deck_for(rules, options);
        if (!deck) return deck.status();
        detail::GameState state(*round, *deck, seats);
        std::copy(options.bankroll.begin(), options.bankroll.end(), state.bankrolls.begin());
        return Game(std::move(state));
    }

    /// Resumes what `save` wrote. A game that had an injected RNG needs it again.
    static Result<Game> load(std::string_view text, std::optional<Rng> rng = {}) {
        Result<detail::GameState> state = detail::SaveFormat::read(text, std::move(rng));
        if (!state) return state.status();
        return Game(std::move(*state));
    }

    /// The whole game as text. It holds the shoe and the hole card: keep it from players.
    std::string save() const { return detail::SaveFormat::write(state_); }

    /// Starts a round with a bet for each seat, where 0 sits out.
    Status deal(std::span<const Money> bets, const std::optional<std::uint64_t>& step = {}) {
        return change("deal", step, state_.could_fail_midway(true),
                      [bets](detail::GameState& state) { return state.deal(bets); });
    }

    Status deal(std::initializer_list<Money> bets, const std::optional<std::uint64_t>& step = {}) {
        return deal(std::span(bets.begin(), bets.size()), step);
    }

    /// Starts a round with the same bet at every seat.
    Status deal(Money bet, const std::optional<std::uint64_t>& step = {}) {
        std::array<Money, max_seats> bets{};
        bets.fill(bet);
        return deal(std::span(bets.data(), state_.seats), step);
    }

    /// Bets `default_bet()` at every seat.
    Status deal() { return deal(default_bet()); }

    /// 10, on which 3:2, 6:5 and surrender come out whole, or the nearest limit.
    Money default_bet() const { return std::clamp<Money>(10, rules().min_bet, rules().max_bet); }

    /// Plays the decision at hand, and deals on to the next one.
    Status act(Action action) { return play(action, std::nullopt); }

    /// As above, but refused if it is another seat's turn or the game is at another step.
    Status act(Action action, const Expected& expected) {
        const std::optional<Turn> now = turn();
        if (expected.seat && now && *expected.seat != now->seat && !busy_.set) {
            return detail::illegal("cannot ", to_string(action), ": it is seat ", now->seat,
                                   "'s turn, not seat ", *expected.seat, "'s");
        }
        return play(action, expected.step);
    }

    Status hit() { return act(Action::hit); }
    Status stand() { return act(Action::stand); }
    Status double_() { return act(Action::double_); }
    Status split() { return act(Action::split); }
    Status surrender() { return act(Action::surrender); }
    Status insure() { return act(Action::insure); }
    Status decline() { return act(Action::decline); }

    /// Calls the round off: every stake comes back, and face-down cards stay unseen.
    Status cancel(const std::optional<std::uint64_t>& step = {}) {
        return change("cancel", step, false,
                      [](detail::GameState& state) { return state.cancel(); });
    }

    /// Clears the table and shuffles a shoe now. Only between rounds.
    Status shuffle() {
        return change("shuffle", {}, true,
                      [](detail::GameState& state) { return state.shuffle(); });
    }

    /// Adds to a seat's bankroll. Only between rounds.
    Status deposit(int seat, Money amount, const std::optional<std::uint64_t>& step = {}) {
        return transfer(true, seat, amount, step);
    }

    /// Takes from a seat's bankroll. Only between rounds.
    Status withdraw(int seat, Money amount, const std::optional<std::uint64_t>& step = {}) {
        return transfer(false, seat, amount, step);
    }

    /// The round in progress, or the last one. It knows nothing hidden.
    const Round& round() const { return state_.table.round(); }
    const Rules& rules() const { return round().rules(); }
    int seats() const { return static_cast<int>(state_.seats); }

    /// Goes up with every change. It never restarts, and survives a save.
    std::uint64_t step() const { return state_.step; }

    /// True between rounds, and before the first.
    bool over() const { return round().over(); }
    std::optional<Turn> turn() const { return round().turn(); }
    Actions legal_actions() const { return round().legal_actions(); }

    /// The hand whose turn it is. After a round, the last one played; before any, an empty one.
    const Hand& hand() const {
        static constexpr Hand no_cards;
        return round().players().empty() ? no_cards
                                         : state_.table.hand_at(state_.table.last_turn());
    }

    /// The dealer's first card, once it is face up.
    std::optional<Card> up_card() const {
        if (round().dealer().size() == 0) return std::nullopt;
        return round().dealer().cards()[0];
    }

    /// What all the seats together gained in the round. 0 until it is settled.
    Money net() const { return round().net(); }

    /// A seat's money that is not on the table. None without a limit, or without such a seat.
    std::optional<Money> bankroll(int seat = 0) const {
        if (seat < 0 || seat >= seats()) return std::nullopt;
        const auto index = static_cast<std::size_t>(seat);
        return over() ? state_.bankrolls[index] : round().players()[index].bankroll();
    }

    /// The cards left in a shoe. None for an infinite deck, or a stacked one, whose length is
    /// secret.
    std::optional<int> cards_left() const {
        return state_.deck.is_stacked() ? std::nullopt : state_.deck.cards_left();
    }

    /// Whether the table is between rounds and the next deal will shuffle first.
    bool shuffle_due() const { return over() && state_.needs_shuffle(); }

    /// The cards shown since the shuffle; with an infinite deck, those of this round.
    const CardCounts& seen() const { return state_.table.seen(); }

    /// What happened in this round so far, in order, starting with any shuffle before it.
    Events events() const { return Events(state_.table); }

    View view() const {
        View view = view_of(round());
        view.step = step();
        view.cards_left = cards_left();
        while (view.seats.size() < state_.seats) view.seats.push_back({});
        for (int seat = 0; seat < seats(); ++seat) {
            view.seats[static_cast<std::size_t>(seat)].bankroll = bankroll(seat);
        }
        return view;
    }

private:
    /// Set while an injected RNG may be running. A copy of the game is not in that call.
    struct BusyFlag {
        BusyFlag() = default;
        BusyFlag(const BusyFlag& /*other*/) {}
        // NOLINTNEXTLINE(*-self-assignment)
        BusyFlag& operator=(const BusyFlag& /*other*/) { return *this; }
        bool set = false;
    };

    explicit Game(detail::GameState state) : state_(std::move(state)) {}

    static Result<Deck> deck_for(const Rules& rules, const GameOptions& options) {
        if (int{options.seed.has_value()} + int{options.rng.has_value()} +
                int{options.deck.has_value()} >
            1) {
            return detail::invalid("give at most one of seed, rng and deck");
        }
        if (options.rng) return Deck::create(rules.decks, *options.rng);
        if (options.seed) return Deck::create(rules.decks, Rng(*options.seed));
        if (!options.deck) return Deck::create(rules.decks);
        if (!options.deck->is_stacked() && options.deck->decks() != rules.decks) {
            return detail::invalid("the deck has decks=", options.deck->decks(),
                                   ", but the rules say decks=", rules.decks);
        }
        return *options.deck;
    }

    template <class Name, class Change>
    BLACKJACK_INLINE Status change(Name call, const std::optional<std::uint64_t>& step,
                                   bool could_fail_midway, const Change& apply) {
        if (busy_.set || (step && *step != state_.step)) return refuse(call, step.value_or(0));
        return could_fail_midway ? change_on_a_copy(apply) : apply(state_);
    }

    BLACKJACK_COLD Status refuse(Action action, std::uint64_t step) const {
        return refuse(to_string(action), step);
    }

    BLACKJACK_COLD Status refuse(std::string_view call, std::uint64_t step) const {
        if (busy_.set) {
            return Status::refusal(ErrorCode::busy, "cannot ", call,
                                   ": the game is in the middle of another call");
        }
        return detail::illegal("cannot ", call, ": the call is for step ", step,
                               ", but the game is at step ", state_.step);
    }

    template <class Change>
    BLACKJACK_NOINLINE Status change_on_a_copy(Change apply) {
        struct Guard {
            bool& busy;
            ~Guard() { busy = false; }
        };
        busy_.set = true;
        const Guard guard{busy_.set};
        detail::GameState copy = state_;
        const Status status = apply(copy);
        if (status) state_ = std::move(copy);
        return status;
    }

    BLACKJACK_INLINE Status play(Action action, const std::optional<std::uint64_t>& step) {
        return change(action, step, state_.could_fail_midway(false),
                      [action](detail::GameState& state) { return state.act(action); });
    }

    Status transfer(bool inward, int seat, Money amount, const std::optional<std::uint64_t>& step) {
        const std::string_view call = inward ? "deposit" : "withdraw";
        return change(call, step, false, [&](detail::GameState& state) {
            const auto cannot = [&](const auto&... cause) {
                return detail::invalid("cannot ", call, " ", amount, ": ", cause...);
            };
            if (!over()) return detail::illegal("cannot ", call, ": a round is in progress");
            if (seat < 0 || seat >= seats()) return cannot("there is no seat ", seat);
            std::optional<Money>& bankroll = state.bankrolls[static_cast<std::size_t>(seat)];
            if (!bankroll) return cannot("seat ", seat, " has no bankroll");
            if (amount < 0) return cannot("the amount is negative");
            if (!inward && amount > *bankroll) return cannot("the bankroll is ", *bankroll);
            if (inward && amount > detail::max_money - *bankroll) {
                return cannot("the bankroll would overflow");
            }
            *bankroll += inward ? amount : -amount;
            ++state.step;
            return Status{};
        });
    }

    detail::GameState state_;
    BusyFlag busy_;
};

}  // namespace blackjack
