// Advice against an enumeration of the same position, wherever it says that it is exact.

#include <cmath>

#include "catch.hpp"
#include "enumeration.hpp"
#include "random_rules.hpp"

using namespace blackjack;
using namespace blackjack::testing;

namespace {

Position position_of(const Game& game) {
    Position at{game.round(), Pile::full(game.rules().decks)};
    for (const Card card : game.seen().cards()) at.unseen.add(card, -1);
    for (const Event event : game.events()) {
        if (event.kind == EventKind::peek) at.peek = false;
    }
    return at;
}

void check_advice(const Game& game, const Advice& advice, std::size_t most_positions) {
    const auto expected =
        Enumeration(position_of(game), {.may_insure = true, .most_positions = most_positions})
            .values();
    const Player& player = game.round().players()[static_cast<std::size_t>(game.turn()->seat)];
    INFO(to_string(game.rules()) << ": " << to_string(game.hand()) << " against "
                                 << to_string(game.round().dealer()) << " as one of "
                                 << player.hands().size() << " hands");
    // The enumeration values the whole seat, whose other hands add the same to every action.
    const double other_hands = player.hands().size() > 1
                                   ? expected.at(Action::stand) - advice.values.at(Action::stand)
                                   : 0;
    REQUIRE(advice.values.size() == expected.size());
    for (const auto& [action, value] : expected) {
        INFO(to_string(action) << ": " << advice.values.at(action) << ", not "
                               << value - other_hands);
        CHECK(std::abs(advice.values.at(action) + other_hands - value) < 1e-12);
    }
}

std::string_view kind_of_decision(const Game& game) {
    const Actions legal = game.legal_actions();
    if (legal.contains(Action::insure)) return "insurance";
    if (legal.contains(Action::decline)) return "early surrender";
    if (game.hand().from_split()) return "split hand";
    return legal.contains(Action::split) ? "pair" : "other";
}

Game stacked_game(std::string_view rules, std::string_view cards, std::optional<Money> bankroll) {
    return Game::create(Rules::parse(rules).value(),
                        {.bankroll = {bankroll}, .deck = Deck::stacked(cards).value()})
        .value();
}

}  // namespace

TEST_CASE("exact advice matches an enumeration, late in a single deck") {
    std::map<std::string_view, int> checked;
    const int games = cases(24);
    for (std::uint64_t seed = 0; seed < static_cast<std::uint64_t>(games); ++seed) {
        ChaCha20 random(seed);
        Rules rules = random_rules_of_1_0(random);
        rules.decks = 1;
        rules.penetration = 1;
        if (seed % 3 == 0 && rules.dealer_shows == 1) {
            rules.hole_card = HoleCard::peek;
            rules.surrender = Surrender::early;
        }
        rules.min_bet = 1;
        rules.max_bet = Rules().max_bet;
        const Money bet = Money{2} * rules.natural_pays.stake;
        Game game = Game::create(rules, {.seats = between(random, 1, 2), .seed = seed}).value();
        INFO("seed " << seed);
        for (int round = 0; round < 12; ++round) {
            REQUIRE(game.deal(bet).ok());
            while (!game.over()) {
                const Actions legal = game.legal_actions();
                if (*game.cards_left() < 28) {
                    const Advice advice = advise(game).value();
                    if (advice.exact) {
                        checked[kind_of_decision(game)] +=
                            completed([&] { check_advice(game, advice, 20'000); });
                    }
                }
                const bool splits = legal.contains(Action::split);
                REQUIRE(game.act(splits ? Action::split : random_action(random, legal)).ok());
            }
        }
    }
    for (const char* kind : {"insurance", "early surrender", "split hand", "pair", "other"}) {
        INFO(kind);
        CHECK(checked[kind] > 0);
    }
}

// The dealer draws nothing, which keeps the enumeration small.
TEST_CASE("advice on an offer allows for what the bankroll can still cover") {
    for (const char* offer : {"", "ES", "ENHC"}) {
        for (const Money bankroll : {10, 15, 20, 25}) {
            Game game = stacked_game(std::string(offer) + " 1D dealer=hard:none/soft:none",
                                     "6 A 5 7 2 2 2", bankroll);
            REQUIRE(game.deal(10).ok());
            for (; game.legal_actions().contains(Action::decline); game.decline().ok()) {
                const Advice advice = advise(game).value();
                INFO("bankroll " << bankroll);
                CHECK(advice.exact);
                check_advice(game, advice, Play().most_positions);
            }
        }
    }
}
