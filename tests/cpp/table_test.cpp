// A real table: shared bankrolls, amounts, side bets, changes between rounds, and the reasons.

#include <limits>

#include "support.hpp"

using namespace blackjack;
using namespace blackjack::testing;

namespace {

/// The reason for which a call is refused. It must leave the game as it was.
template <class Call>
std::string refusal_of(Game& game, const Call& call) {
    const std::string before = game.save();
    const Status status = call();
    CHECK(game.save() == before);
    return std::string(to_string(status.reason()));
}

std::string refusal_of(Game game, Action action, std::optional<Money> amount = {}) {
    return refusal_of(game, [&] { return game.play({action, amount}); });
}

std::string refusal_of_deal(Game game, std::initializer_list<Money> bets,
                            std::initializer_list<SideStake> side_bets = {}) {
    return refusal_of(game, [&] { return game.deal_with_side_bets(bets, side_bets); });
}

Game dealt_with(Money bankroll, std::string_view rules, std::string_view cards) {
    Game game = stacked(rules, cards, {.bankroll = {bankroll}});
    must(game.deal());
    return game;
}

Game with_side_bet(std::string_view rules, std::string_view cards) {
    Game game = stacked(rules, cards, {.bankroll = {25}});
    must(game.deal_with_side_bets({10}, {{0, game.rules().side_bets[0].name(), 10}}));
    return game;
}

std::string next_round(Game game) {
    must(game.deal());
    finish_passively(game);
    return game.history();
}

}  // namespace

TEST_CASE("an action that the rules forbid is refused with its reason") {
    using enum Action;
    CHECK(refusal_of(seeded("", 1), hit) == "no_round");
    CHECK(refusal_of(played("", "8 A 8 9"), hit) == "offer_is_open");
    CHECK(refusal_of(played("", "8 9 8 9"), insure) == "not_offered");
    CHECK(refusal_of(played("", "2 9 2 9 2", "hit"), double_) == "not_two_cards");
    CHECK(refusal_of(played("rescue=true", "2 9 2 9 2", "double"), hit) == "already_doubled");
    CHECK(refusal_of(played("rescue=true", "2 9 2 9 2", "double"), double_) == "already_doubled");
    CHECK(refusal_of(played("double_on=none", "8 9 3 9"), double_) == "no_doubling");
    CHECK(refusal_of(played("D10", "A 9 9 9"), double_) == "total_cannot_double");
    CHECK(refusal_of(played("NDAS", "8 9 8 9 3", "split"), double_) == "no_double_after_split");
    CHECK(refusal_of(played("HSA", "A 9 A 9 3", "split"), double_) == "no_double_split_aces");
    CHECK(refusal_of(played("RSA", "A 9 A 9 A", "split"), hit) == "no_hit_split_aces");
    CHECK(refusal_of(played("max_hands=1", "8 9 8 9"), split) == "no_splitting");
    CHECK(refusal_of(played("", "8 9 7 9"), split) == "not_a_pair");
    CHECK(refusal_of(played("SP2", "8 9 8 9 8", "split"), split) == "too_many_hands");
    CHECK(refusal_of(played("HSA", "A 9 A 9 A", "split"), split) == "no_resplit_aces");
    CHECK(refusal_of(played("", "8 9 8 9"), surrender) == "no_surrender");
    CHECK(refusal_of(played("LS", "8 9 8 9 8", "split"), surrender) == "surrender_after_split");
    CHECK(refusal_of(dealt_with(19, "", "8 9 8 9"), split) == "short_of_money");
    Game game = played("", "8 9 8 9");
    CHECK(refusal_of(game, [&] { return game.act(hit, {.seat = 1}); }) == "wrong_seat");
    CHECK(refusal_of(game, [&] { return game.act(hit, {.step = 0}); }) == "stale_step");
    Round round = Round::create().value();
    must(round.deal({10}));
    CHECK(round.act(hit).reason() == Reason::not_awaited);
}

TEST_CASE("an amount is from 1 to the full one, and only where the rules take one") {
    using enum Action;
    const Game doubling = dealt_with(17, "double_for_less=true", "8 9 3 9 T");
    for (const Money amount : {-1, 0, 11})
        CHECK(refusal_of(doubling, double_, amount) == "bad_amount");
    CHECK(refusal_of(doubling, double_, 8) == "short_of_money");
    CHECK(refusal_of(doubling, hit, 5) == "bad_amount");
    CHECK(refusal_of(played("", "8 9 3 9 T"), double_, 5) == "bad_amount");
    CHECK(refusal_of(played("free-bet", "8 9 3 9 T"), double_, 10) == "bad_amount");
    CHECK(refusal_of(played("insure_for_less=true", "8 A 3 9"), insure, 6) == "bad_amount");

    Game for_less = doubling;
    must(for_less.play({double_, 4}));
    CHECK(for_less.net() == 14);
    Game all_in = doubling;
    CHECK(all_in.cost(double_) == 7);
    must(all_in.double_());
    CHECK(all_in.net() == 17);
}

TEST_CASE("a free double or split costs nothing, and needs no bankroll") {
    Game game = dealt_with(10, "free-bet", "8 9 8 9 3 T 2");
    CHECK(game.cost(Action::split) == 0);
    play(game, "split double stand");
    CHECK(game.view().seats[0].hands[0].net == 20);
    CHECK(game.view().seats[0].hands[1].net == 0);
    CHECK(game.bankroll() == 30);
}

TEST_CASE("a wrong bet or side bet is refused with its reason") {
    const Game game = Game::create(rules_of("min_bet=5 max_bet=50 buster"),
                                   {.bankroll = {60}, .seed = 1, .owners = {0, 0}})
                          .value();
    CHECK(refusal_of_deal(game, {0, 0}) == "no_bet");
    CHECK(refusal_of_deal(game, {4, 10}) == "below_min_bet");
    CHECK(refusal_of_deal(game, {51, 0}) == "above_max_bet");
    CHECK(refusal_of_deal(game, {30, 31}) == "short_of_money");
    CHECK(refusal_of_deal(game, {30, 30}, {{0, "buster", 1}}) == "short_of_money");
    CHECK(refusal_of_deal(game, {5, 0}, {{0, "21+3", 5}}) == "unknown_side_bet");
    CHECK(refusal_of_deal(game, {5, 0}, {{1, "buster", 5}}) == "no_main_bet");
    CHECK(refusal_of_deal(game, {5, 0}, {{0, "buster", 0}}) == "bad_amount");
    CHECK(refusal_of_deal(game, {5, 0}, {{0, "buster", 51}}) == "above_max_bet");
    CHECK(refusal_of_deal(game, {5, 0}, {{-1, "buster", 5}}) == "invalid_argument");
    CHECK(refusal_of_deal(seeded("blackjack-switch", 1), {10, 20}) == "unequal_bets");
    CHECK(refusal_of_deal(played("", "8 9 8 9"), {10}) == "round_in_progress");
}

TEST_CASE("a stake whose best prize could overflow is refused, and one below that is paid") {
    constexpr Money most = std::numeric_limits<Money>::max();
    const std::string limit = " max_bet=" + std::to_string(most);
    Game side = stacked("side_bet=a/each_with_up/pair@100000" + limit, "9 9 9 9");
    CHECK(refusal_of_deal(side, {1}, {{0, "a", (most / 200'000) + 1}}) == "too_large");
    must(side.deal_with_side_bets({1}, {{0, "a", (most / 200'000) - 1}}));
    must(side.stand());
    CHECK(side.net() == ((most / 200'000) - 1) * 200'000);
    CHECK(refusal_of_deal(seeded("bonuses=pair@100000" + limit, 1), {(most / 400'000) + 1}) ==
          "too_large");
    const Game rich = stacked("buster", "", {.bankroll = {most - 1000}});
    CHECK(refusal_of_deal(rich, {1}, {{0, "buster", 4}}) == "too_large");
}

TEST_CASE("a side bet shows its prize at once, but the money moves when the round is settled") {
    Game game = with_side_bet("perfect-pairs", "5S 9 5S 9");
    CHECK(game.view().seats[0].side_bets[0].net == 250);
    CHECK(refusal_of(game, Action::double_) == "short_of_money");
    Game cancelled = game;
    must(cancelled.cancel());
    CHECK(cancelled.bankroll() == 25);
    must(game.stand());
    CHECK((game.net() == 240 && game.bankroll() == 265));
}

TEST_CASE("a side bet on a dealer natural waits for the second card, which is drawn for it") {
    Game game = with_side_bet("ENHC lucky-ladies", "QH K QH 5 A");
    CHECK(!game.view().seats[0].side_bets[0].decided);
    must(game.hit());
    CHECK(game.view().seats[0].side_bets[0].net == 10'000);
    CHECK(with_side_bet("ENHC lucky-ladies", "QH 9 QH").view().seats[0].side_bets[0].net == 1250);
}

TEST_CASE("owners and bankrolls that do not fit the seats are refused") {
    Game game = Game::create({}, {.bankroll = {100, 50}, .seed = 1, .owners = {0, 1, 1}}).value();
    const auto reseating = [&](const std::vector<int>& owners,
                               const std::vector<std::optional<Money>>& bankroll) {
        CHECK(refusal_of(game, [&] { return game.reseat(owners, bankroll); }) ==
              "invalid_argument");
        return said(game.reseat(owners, bankroll));
    };
    CHECK(reseating({0, 2}, {1, 1}).ends_with("no seat has owner 1"));
    CHECK(reseating({0, -1}, {1}).starts_with("an owner must be from 0"));
    CHECK(reseating({0, 0, 1}, {1, 1, 1}).ends_with("for each owner: 2, not 3"));
    CHECK(reseating({0, 1, 2}, {}).ends_with("give bankroll too"));
    CHECK(reseating({}, {}).starts_with("seats must be from 1 to 7"));
    const Rules switching = rules_of("blackjack-switch");
    CHECK(said(game.set_rules(switching)) == "switching needs 2, 4 or 6 seats, not 3");
    CHECK(said(Game::create(switching, {.owners = {0, 1}})).ends_with("need one owner"));
    CHECK(said(Game::create({}, {.seats = 3, .owners = {0, 1}})).starts_with("owners needs one"));
}

TEST_CASE("a change of rules, seats or key is refused in a round, and at a stale step") {
    const auto refusals = [](Game game, std::optional<std::uint64_t> step) {
        return std::vector{refusal_of(game, [&] { return game.set_rules({}, step); }),
                           refusal_of(game, [&] { return game.reseat({0}, {}, step); }),
                           refusal_of(game, [&] { return game.shuffle_with(Key{}, step); })};
    };
    CHECK(refusals(played("", "8 9 8 9"), {}) == std::vector<std::string>(3, "round_in_progress"));
    CHECK(refusals(seeded("", 1), 1) == std::vector<std::string>(3, "stale_step"));
}

TEST_CASE("set_rules and reseat keep the shoe, unless decks or pack changes") {
    Game game = seeded("2D", 4);
    must(game.deal());
    finish_passively(game);
    const Game before = game;
    must(game.set_rules(rules_of("2D 6:5 buster")));
    must(game.reseat({0, 0}, {5}));
    must(game.set_rules(before.rules()));
    must(game.reseat({0}, {std::nullopt}));
    CHECK(game.step() == before.step() + 4);
    CHECK(game.seen() == before.seen());
    CHECK(next_round(game) == next_round(before));

    must(game.set_rules(rules_of("2D pack=spanish")));
    CHECK((game.shuffle_due() && game.cards_left() == 96 && game.seen().cards().empty()));
}

TEST_CASE("a key alone decides the shoe, and each of its bytes counts") {
    const auto keyed = [](const Key& key) {
        return Game::create({}, {.seats = 7, .key = key}).value();
    };
    const std::string expected = next_round(keyed({}));
    Game used = Game::create({}, {.seats = 7, .rng = std::minstd_rand(1)}).value();
    must(used.deal());
    finish_passively(used);
    must(used.shuffle_with(Key{}));
    CHECK(next_round(used) == expected);
    for (std::size_t place = 0; place < Key{}.size(); ++place) {
        Key key{};
        key[place] = 1;
        CHECK(next_round(keyed(key)) != expected);
    }
    CHECK(said(Game::create({}, {.seed = 1, .key = Key{}})).starts_with("give at most one"));
    CHECK(said(stacked("", "A").shuffle_with(Key{})).ends_with("never shuffled"));
}

TEST_CASE("money that is not whole is refused, and never cut") {
    Game game = Game::create({}, {.bankroll = {100}, .seed = 1}).value();
    for (const double amount : {7.5, 1e30, std::numeric_limits<double>::quiet_NaN()}) {
        CHECK(refusal_of(game, [&] { return game.deal(amount); }) == "bad_amount");
        CHECK(refusal_of(game, [&] { return game.deposit(0, amount); }) == "bad_amount");
        CHECK(refusal_of(game, [&] { return game.withdraw(0, amount); }) == "bad_amount");
    }
    STATIC_REQUIRE(!std::is_constructible_v<Move, Action, double>);
    must(game.deal(7.0));
    CHECK(game.view().seats[0].bet == 7);
}

TEST_CASE("a reference into a view outlives the view") {
    const Game game = played("", "TS 6H 9D AC");
    STATIC_REQUIRE(!std::is_reference_v<decltype(game.view().seats[0].hands[0].cards[0])>);
    const auto& hand = game.view().seats[0].hands[0];
    const auto& up = game.view().dealer.cards[0];
    std::string cards;
    for (const Card card : game.view().seats[0].hands[0].cards) cards += to_string(card);
    CHECK((hand.value == 19 && up == card_of("6H") && cards == "TS9D"));
}

TEST_CASE("each offer has a call of its own") {
    Game natural = played("even_money=true", "AS AH KS KD");
    CHECK(natural.question() == Question::even_money);
    must(natural.even_money());
    CHECK(natural.net() == 10);

    Game pair = played("blackjack-switch", "TS 5H 9D 6S KH 8C");
    CHECK(pair.question() == Question::switch_);
    must(pair.switch_());
    CHECK(to_string(pair.hand()) == "TS KH");
}
