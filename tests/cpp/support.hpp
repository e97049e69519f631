#pragma once

#include <blackjack/blackjack.hpp>
#include <cstdint>
#include <fstream>
#include <iterator>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "catch.hpp"
#include "random_rules.hpp"

namespace blackjack::testing {

inline Rules rules_of(std::string_view text) { return Rules::parse(text).value(); }
inline Card card_of(std::string_view text) { return Card::parse(text).value(); }

inline Game stacked(std::string_view rules, std::string_view cards, GameOptions options = {}) {
    options.deck = Deck::stacked(cards).value();
    return Game::create(rules_of(rules), std::move(options)).value();
}

inline Game seeded(std::string_view rules, std::uint64_t seed, int seats = 1) {
    return Game::create(rules_of(rules), {.seats = seats, .seed = seed}).value();
}

/// The message of a refusal, or "" for success.
inline std::string said(const Status& status) { return std::string(status.message()); }

template <class T>
std::string said(const Result<T>& result) {
    return said(result.status());
}

inline void must(const Status& status) {
    if (!status) FAIL(said(status));
}

inline void play(Game& game, std::string_view actions) {
    for (auto word = detail::take_word(actions); !word.empty(); word = detail::take_word(actions)) {
        must(game.act(parse_action(word).value()));
    }
}

/// One seat with a bet of 10, after these actions.
inline Game played(std::string_view rules, std::string_view cards, std::string_view actions = "") {
    Game game = stacked(rules, cards);
    must(game.deal());
    play(game, actions);
    return game;
}

inline void finish_passively(Game& game) {
    while (!game.over()) must(game.act(game.legal_actions().front()));
}

inline std::string kinds_of(const Game& game) {
    std::string kinds;
    for (const Event event : game.events()) detail::add_word(kinds, to_string(event.kind));
    return kinds;
}

inline int count_of(const Game& game, EventKind kind) {
    int count = 0;
    for (const Event event : game.events()) count += event.kind == kind ? 1 : 0;
    return count;
}

/// All that a player can learn from a game.
inline std::string public_state(const Game& game) {
    return to_json(game.view()) + to_json(game.events()) + to_string(game.seen().cards()) + '|' +
           to_string(game.hand());
}

/// Random rules and seats, some of them with a bankroll that is soon short.
inline Game random_game(ChaCha20& random) {
    GameOptions options{.seats = between(random, 1, max_seats), .seed = random()};
    for (int seat = 0; seat < options.seats; ++seat) {
        options.bankroll.emplace_back();
        if (seat > 0 && one_in(random, 2)) options.bankroll.back() = between(random, 0, 200);
    }
    return Game::create(random_rules(random), std::move(options)).value();
}

/// Legal bets for a `random_game`, whose first seat has no limit.
inline std::vector<Money> random_bets(ChaCha20& random, const Game& game) {
    std::vector<Money> bets;
    for (int seat = 0; seat < game.seats(); ++seat) {
        const Money bet =
            std::clamp<Money>(between(random, 1, 40), game.rules().min_bet, game.rules().max_bet);
        const bool sits_out = bet > game.bankroll(seat).value_or(bet) || one_in(random, 6);
        bets.push_back(sits_out ? 0 : bet);
    }
    if (std::count(bets.begin(), bets.end(), 0) == game.seats()) bets[0] = 10;
    return bets;
}

/// Makes one random call that changes the game. It splits often, since pairs are rare.
inline void random_move(ChaCha20& random, Game& game) {
    if (game.over()) {
        if (one_in(random, 20)) return must(game.shuffle());
        return must(game.deal(random_bets(random, game)));
    }
    const bool splits = game.legal_actions().contains(Action::split) && !one_in(random, 4);
    const Status status =
        one_in(random, 60)
            ? game.cancel()
            : game.act(splits ? Action::split : random_action(random, game.legal_actions()));
    // Seven seats can put a whole deck on the table.
    must(status.code() == ErrorCode::out_of_cards ? game.cancel() : status);
}

inline std::string data_file(const std::string& name) {
    std::ifstream file(std::string(TEST_DATA) + '/' + name);
    REQUIRE(file.is_open());
    return {std::istreambuf_iterator<char>(file), {}};
}

}  // namespace blackjack::testing
