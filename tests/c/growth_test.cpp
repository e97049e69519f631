// Structs of the size that they had in 1.0 beside today's, and what came with the later fields.

#include <array>
#include <cstring>

#include "support.hpp"

namespace {

constexpr size_t old_rules_size = 136;

/// `fill(struct, size)` at the old size gives the start of what it gives today, and no more.
template <class Struct, class Fill>
void check_old_size(size_t old_size, const Fill& fill) {
    Struct whole, old;
    std::memset(&old, '#', sizeof old);
    ok(fill(&whole, sizeof whole));
    ok(fill(&old, old_size));
    CHECK(old.size == old_size);
    whole.size = old.size;
    CHECK(std::string(reinterpret_cast<const char*>(&old), sizeof old) ==
          std::string(reinterpret_cast<const char*>(&whole), old_size) +
              std::string(sizeof old - old_size, '#'));
}

std::string reason_of(bj_status status) { return status == BJ_OK ? "ok" : bj_last_reason(); }

}  // namespace

TEST_CASE("a struct of its size in 1.0 is filled as far as it goes") {
    const OwnedGame owned = dealt_game(rules_of("H17"), "TS 6H 9D TC");
    const bj_game* game = owned.get();
    check_old_size<bj_rules>(old_rules_size,
                             [&](auto... to) { return bj_game_rules(game, to...); });
    check_old_size<bj_view>(40, [&](auto... to) { return bj_game_view(game, to...); });
    check_old_size<bj_seat_view>(40, [&](auto... to) { return bj_game_seat_view(game, 0, to...); });
    check_old_size<bj_hand_view>(136,
                                 [&](auto... to) { return bj_game_hand_view(game, 0, 0, to...); });
    check_old_size<bj_event>(64, [&](auto... to) { return bj_game_event(game, 0, to...); });
    check_old_size<bj_game_options>(offsetof(bj_game_options, owner_count),
                                    bj_game_options_defaults);
}

TEST_CASE("what follows a struct of its size in 1.0 is not read") {
    bj_rules rules;
    bj_game_options options;
    std::memset(&rules, '#', sizeof rules);
    std::memset(&options, '#', sizeof options);
    ok(bj_rules_parse("2D H17", &rules, old_rules_size));
    ok(bj_game_options_defaults(&options, offsetof(bj_game_options, owner_count)));
    const bj_rules kept = get(bj_game_rules, game_of(rules, options).get());
    CHECK(get(bj_rules_to_string, &kept) == "decks=2 dealer=h17");
}

TEST_CASE("rules that the bj_rules of 1.0 cannot hold are refused by name, and never cut") {
    bj_rules rules = rules_of("2D");
    CHECK(result(bj_rules_parse("21+3", &rules, old_rules_size)) ==
          "struct_size: these rules use side_bets, which the bj_rules of 1.0 cannot hold; "
          "compile with a newer blackjack.h");
    for (size_t index = 0; const char* variant = bj_variant_name(index); ++index) {
        const bool fits = std::string(variant) == "double-exposure";
        bj_rules old;
        CHECK(bj_game_rules(seeded_game(variant, 2).get(), &old, old_rules_size) ==
              (fits ? BJ_OK : BJ_ERROR_STRUCT_SIZE));
    }
    CHECK(get(bj_rules_to_string, &rules) == "decks=2 dealer=s17");
}

TEST_CASE("the longest side bet crosses whole, and a text without an end is refused") {
    const std::string line =
        "trips+straight+diamonds+ranks:AAAAA+cards:10-22+total:10-22+"
        "low:10-22+natural+dealer_natural@100000:100";
    std::string text = "decks=6 dealer=s17 side_bet=" + std::string(24, 'a') + "/each_with_up";
    for (int lines = 0; lines < 12; ++lines) text += '/' + line;
    CHECK(line.size() < BJ_PAY_LINE_SIZE);
    bj_rules rules = rules_of(text.c_str());
    CHECK(get(bj_rules_to_string, &rules) == text);
    std::memset(rules.bonuses, 'a', sizeof rules.bonuses);
    CHECK(result(bj_rules_validate(&rules)) == "invalid_argument: bonuses does not end in a NUL");
}

TEST_CASE("a refusal leaves its reason") {
    const OwnedGame playing = dealt_game(rules_of("double_for_less=true"), "TS 6H 9D TC");
    const OwnedGame idle = seeded_game("buster");
    const bj_money bet = 10, too_much = 11;
    const uint64_t stale = 9;
    const std::array<uint8_t, BJ_KEY_SIZE> key{};
    const bj_side_stake unknown{5, 0, 0, "21+3"};
    CHECK(reason_of(bj_game_why_not(playing.get(), BJ_ACTION_SPLIT, nullptr)) == "not_a_pair");
    CHECK(reason_of(bj_game_play(playing.get(), BJ_ACTION_DOUBLE, &too_much, nullptr, nullptr)) ==
          "bad_amount");
    CHECK(reason_of(bj_game_shuffle_with(playing.get(), nullptr, 0, nullptr)) ==
          "round_in_progress");
    CHECK(reason_of(bj_game_shuffle_with(idle.get(), nullptr, 0, &stale)) == "stale_step");
    CHECK(reason_of(bj_game_deal_with_side_bets(idle.get(), &bet, 1, &unknown, 1, nullptr)) ==
          "unknown_side_bet");
    CHECK(reason_of(bj_game_cost(nullptr, BJ_ACTION_HIT, nullptr)) == "null_pointer");
    CHECK(result(bj_game_shuffle_with(idle.get(), key.data(), 16, nullptr)) ==
          "invalid_argument: a key has 32 bytes, not 16");
}
