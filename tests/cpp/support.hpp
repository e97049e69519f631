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
#include "random_play.hpp"

namespace blackjack::testing {

inline Rules rules_of(std::string_view text) { return Rules::parse(text).value(); }
inline Card card_of(std::string_view text) { return Card::parse(text).value(); }

inline Game stacked(std::string_view rules, std::string_view cards, GameOptions options = {}) {
    options.deck = Deck::stacked(cards).value();
    return Game::create(rules_of(rules), options).value();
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

inline void random_move(ChaCha20& random, Game& game) { must(try_random_move(random, game)); }

inline std::string data_file(const std::string& name) {
    std::ifstream file(std::string(TEST_DATA) + '/' + name);
    REQUIRE(file.is_open());
    return {std::istreambuf_iterator<char>(file), {}};
}

}  // namespace blackjack::testing
