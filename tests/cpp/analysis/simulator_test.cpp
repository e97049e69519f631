#include <blackjack/analysis.hpp>
#include <map>
#include <stdexcept>

#include "../../../src/simulation/simulation.hpp"
#include "catch.hpp"
#include "random_rules.hpp"

namespace blackjack::testing {
namespace {

/// Plays the very cards of each round of the tuned path through a Game, and so through Round.
class Referee : public detail::Witness {
public:
    explicit Referee(const detail::Setup& setup) : setup_(setup) {}

    void shuffled(std::size_t table, bool whole) override {
        Shoe& shoe = shoes_[table];
        if (whole) {
            expect(!shoe.begun || is_due(shoe), "a shuffle before the cut card");
            shoe = {.begun = true};
            return;
        }
        expect(shoe.before.size() + shoe.cards.size() == dealable(), "a shoe ran out too soon");
        shoe.before.clear();
        shoe.ran_out_at = shoe.cards.size();
        ++run_outs;
    }

    void dealt(std::size_t table, Card card) override {
        Shoe& shoe = shoes_[table];
        if (shoe.cards.empty()) {
            expect(shoe.rounds == 0 || !is_due(shoe), "a round after the cut card");
            shoe.at_bet = shoe.before;
        }
        shoe.cards.push_back(card);
        if (setup_.rules.decks == 0) return;
        const auto alike = [&](Card other) { return other.value() == card.value(); };
        const auto out = std::count_if(shoe.before.begin(), shoe.before.end(), alike) +
                         std::count_if(shoe.cards.begin(), shoe.cards.end(), alike);
        expect(out <= std::int64_t{card.value() == 10 ? 16 : 4} * setup_.rules.decks,
               "a card too many");
        expect(shoe.ran_out_at || shoe.before.size() + shoe.cards.size() <= dealable(),
               "a burn card");
    }

    void settled(std::size_t table, int count, std::span<const int> nets) override {
        Shoe& shoe = shoes_[table];
        expect(count == count_after(shoe.at_bet, {}), "the count at the bet");
        Game game =
            Game::create(setup_.rules, {.seats = setup_.seats, .deck = *Deck::stacked(shoe.cards)})
                .value();
        Status status = game.deal(detail::exact_bet(setup_.rules));
        while (status && !game.over()) {
            const bool restarted = shoe.ran_out_at && cards_on_table(game) > *shoe.ran_out_at;
            const int now = count_after(restarted ? shoe.before : shoe.at_bet, game.seen().cards());
            status =
                game.act(setup_.playbook->action(setup_.playbook->page_for(now), game.round()));
        }
        expect(status.ok() && cards_on_table(game) == shoe.cards.size(), "the cards of a round");
        for (std::size_t seat = 0; seat < nets.size() && status; ++seat) {
            expect(game.round().players()[seat].net() == nets[seat], "a seat's net");
            net += nets[seat];
        }
        shoe.before.insert(shoe.before.end(), shoe.cards.begin(), shoe.cards.end());
        shoe.cards.clear();
        ++shoe.rounds;
        ++rounds;
    }

    std::string first_fault;
    std::int64_t rounds = 0;
    std::int64_t net = 0;
    int run_outs = 0;

private:
    struct Shoe {
        std::vector<Card> before = {};  // This round, since the last shuffle of any kind.
        std::vector<Card> at_bet = {};
        std::vector<Card> cards = {};
        std::optional<std::size_t> ran_out_at = {};
        int rounds = 0;
        bool begun = false;
    };

    void expect(bool holds, const char* what) {
        if (!holds && first_fault.empty()) first_fault = what;
    }

    std::size_t dealable() const {
        return static_cast<std::size_t>(setup_.shoe_size - setup_.rules.burn);
    }

    bool is_due(const Shoe& shoe) const {
        const double gone = static_cast<double>(shoe.before.size()) + setup_.rules.burn;
        return setup_.rules.decks == 0 || shoe.ran_out_at ||
               gone / setup_.shoe_size >= setup_.rules.penetration;
    }

    static std::size_t cards_on_table(const Game& game) {
        const Events events = game.events();
        return static_cast<std::size_t>(
            std::count_if(events.begin(), events.end(),
                          [](const Event& event) { return event.kind == EventKind::card; }));
    }

    // From the definitions, in floating point, unlike the simulator.
    int count_after(std::vector<Card> seen, const std::vector<Card>& more) const {
        if (!setup_.count) return 0;
        const Count& count = *setup_.count;
        seen.insert(seen.end(), more.begin(), more.end());
        double value = count.start + (count.start_per_deck * setup_.rules.decks);
        for (const Card card : seen) value += count.tag(card);
        double unseen = std::max(setup_.shoe_size - static_cast<double>(seen.size()), 1.0);
        if (count.deck_estimate == DeckEstimate::half)
            unseen = 26 * std::max(std::round(unseen / 26), 1.0);
        if (count.balanced()) value = value * 52 / unseen;
        value = count.rounding == Rounding::floor ? std::floor(value) : std::trunc(value);
        return std::clamp(static_cast<int>(value), -Count::limit, Count::limit);
    }

    const detail::Setup& setup_;
    std::map<std::size_t, Shoe> shoes_;
};

template <class Items>
auto pick(ChaCha20& random, const Items& items) {
    return items[static_cast<std::size_t>(between(random, 0, static_cast<int>(items.size()) - 1))];
}

SimulationOptions random_options(ChaCha20& random, const Rules& rules) {
    Strategy chart = Strategy::create(rules.dealer_shows).value();
    for (const std::string& row : Strategy::rows()) {
        for (const std::string& up : chart.columns()) {
            // A code that splits is refused outside the pairs, which leaves more cells standing.
            (void)chart.set_cell(row, up, any_of<Code>(random));
        }
    }
    SimulationOptions options{.seed = random(),
                              .seats = one_in(random, 2) ? 1 : between(random, 2, 7),
                              .strategy = chart};
    if (rules.decks == 0 || one_in(random, 3)) return options;
    options.count = Count::named(pick(random, Count::systems())).value();
    options.count->rounding = any_of<Rounding>(random);
    options.count->deck_estimate = any_of<DeckEstimate>(random);
    if (one_in(random, 4)) return options;
    options.indices.push_back({"", "", Action::insure, between(random, -3, 3)});
    for (const std::string& row : Strategy::rows()) {
        const std::array actions{Action::stand, Action::double_, Action::surrender,
                                 row.starts_with("pair") ? Action::split : Action::hit};
        options.indices.push_back(
            {row, pick(random, chart.columns()), pick(random, actions), between(random, -4, 4)});
    }
    return options;
}

constexpr std::array awkward_rules{
    "aces=eleven dealer_shows=2",  // A 9 and T T make one total, but have columns of their own.
    "1D 100% burn=3",              // Shoes run out, some just after a round has ended.
    "1D 100% ENHC",  // Insuring or not, the seat may be done and leave the dealer one card.
    "7D",            // The most decks whose counts fit a byte.
    "8D",
};

TEST_CASE("the tuned path plays every round as Round does, on every instruction set") {
    const char* const scale = std::getenv("BLACKJACK_TEST_SCALE");
    const int trials = 40 * detail::parse_integer<int>(scale == nullptr ? "1" : scale).value_or(1);
    ChaCha20 random(7);
    int tuned = 0;
    int run_outs = 0;
    for (int trial = 0; trial < trials; ++trial) {
        const bool chosen = trial < static_cast<int>(awkward_rules.size());
        const Rules rules = chosen ? *Rules::parse(awkward_rules[static_cast<std::size_t>(trial)])
                                   : random_rules_of_1_0(random);
        SimulationOptions options = random_options(random, rules);
        while (chosen && options.indices.empty()) options = random_options(random, rules);
        if (chosen) options.seats = 1;
        const auto simulation = detail::Simulation::create(rules, options).value();
        detail::Setup setup = simulation.setup();
        if (!setup.automaton) continue;
        ++tuned;
        INFO("trial " << trial << ": " << to_string(rules) << ", seats " << setup.seats);
        const detail::Block block{3, 1 + (12'000 / (setup.cards_before_cut + (4 * setup.seats)))};
        Referee referee(setup);
        detail::Tally tally;
        REQUIRE(simulation.play_block(block, tally, &referee).ok());
        CHECK(referee.first_fault == "");  // NOLINT(*-size-empty): this shows the fault.
        run_outs += referee.run_outs;

        const SimulationResult result = simulation.result(tally);
        const auto bets =
            static_cast<double>(detail::exact_bet(rules) * result.rounds * setup.seats);
        CHECK(result.rounds == referee.rounds);
        CHECK(std::llround(result.ev * bets) == referee.net);

        for (int set = 0;
             setup.lane_table && set < static_cast<int>(detail::best_instruction_set()); ++set) {
            setup.instruction_set = static_cast<detail::InstructionSet>(set);
            detail::Tally again;
            detail::play_in_lanes(setup, block, again, nullptr);
            CHECK(again.to_words() == tally.to_words());
        }
    }
    CHECK(tuned > trials / 2);
    CHECK(run_outs > 0);
}

TEST_CASE("a count's value is the exact quotient, rounded as asked") {
    for (const Rounding rounding : {Rounding::floor, Rounding::truncate}) {
        Count count = Count::named("hi-lo").value();
        count.rounding = rounding;
        const detail::CountScale scale(count, 12);
        int wrong = 0;
        for (int unseen = 1; unseen <= 624; ++unseen) {
            for (int halves = -2500; halves <= 2500; ++halves) {
                const bool down = rounding == Rounding::floor && halves * 26 % unseen < 0;
                const int exact = std::clamp((halves * 26 / unseen) - (down ? 1 : 0), -100, 100);
                wrong += scale.value(halves, unseen) != exact ? 1 : 0;
            }
        }
        CHECK(wrong == 0);
    }
}

TEST_CASE("sums hold the squares of ten trillion rounds") {
    detail::WideSum sum;
    sum.add_product(3'000'000'000'000'000'000, -7'000'000'000);
    CHECK(sum.to_double() == -2.1e28);
    sum.add_product(-3'000'000'000'000'000'000, -7'000'000'000);
    sum.add(-5);
    CHECK(sum.to_double() == -5);
}

TEST_CASE("a callable plays on the general engine, the same on any threads") {
    SimulationOptions options{.rounds = 20'000, .seed = 1, .player = [](const Game& game) {
                                  return game.legal_actions().front();
                              }};
    const SimulationResult alone = simulate({}, options).value();
    options.threads = 3;
    CHECK(alone.engine == Engine::general);
    CHECK(simulate({}, options)->ev == alone.ev);
    const double exact = Analyzer::create()->ev_of(*Strategy::create()).value();
    CHECK(std::abs(alone.ev - exact) < 4 * alone.std_error);

    options.player = [](const Game& /*game*/) { return Action::insure; };
    CHECK(simulate({}, options).status().code() == ErrorCode::illegal_action);
    options.player = [](const Game& /*game*/) -> Action { throw std::logic_error("mine"); };
    CHECK_THROWS_AS(simulate({}, options), std::logic_error);
}

TEST_CASE("progress can end a run, which keeps what it has") {
    const SimulationResult result =
        simulate({}, {.rounds = 10'000'000'000'000,
                      .strategy = *Strategy::create(),
                      .progress = [](std::int64_t /*rounds*/) { return false; }})
            .value();
    CHECK(result.rounds > 0);
    CHECK(result.rounds < 1'000'000'000);
}

}  // namespace
}  // namespace blackjack::testing
