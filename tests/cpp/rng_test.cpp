// Fair shuffles, and calls that happen whole or not at all whatever the cards and the RNG do.

#include <cmath>
#include <functional>
#include <map>
#include <random>
#include <stdexcept>

#include "support.hpp"

using namespace blackjack;
using namespace blackjack::testing;

namespace {

/// A generator of this range that asks a function for each number.
template <std::uint64_t Lowest = 0, std::uint64_t Highest = 0xFFFFFFFF>
struct Scripted {
    static constexpr std::uint64_t min() { return Lowest; }
    static constexpr std::uint64_t max() { return Highest; }
    std::uint64_t operator()() const { return next(); }
    std::function<std::uint64_t()> next;
};

template <std::uint64_t Lowest, std::uint64_t Highest>
Rng generator_of_range() {
    return Scripted<Lowest, Highest>{[source = std::mt19937_64(1)]() mutable {
        return Lowest + (source() % (Highest - Lowest + 1));
    }};
}

std::vector<Rng> generators_of_many_ranges() {
    return {Rng(1), std::minstd_rand(1), std::mt19937_64(1), generator_of_range<5, 7>(),
            generator_of_range<0, (std::uint64_t{3} << 32) + 12345>()};
}

/// By how many standard deviations a chi-square statistic misses its mean.
double surprise(const std::vector<int>& counts, double expected, double degrees_of_freedom) {
    double sum = 0;
    for (const int count : counts) sum += (count - expected) * (count - expected) / expected;
    return std::abs(sum - degrees_of_freedom) / std::sqrt(2 * degrees_of_freedom);
}

template <class Shuffle>
double surprise_of_orders(const Shuffle& shuffle) {
    std::map<std::string, int> orders;
    for (int i = 0; i < 120 * 100; ++i) {
        std::string order = "abcde";
        shuffle(std::span<char>(order));
        ++orders[order];
    }
    std::vector<int> counts(120);
    std::transform(orders.begin(), orders.end(), counts.begin(),
                   [](const auto& order) { return order.second; });
    return surprise(counts, 100, 119);
}

std::string key_stream(ChaCha20 generator, int words) {
    std::string hex;
    for (int i = 0; i < words; ++i) detail::add_word(hex, detail::to_hex(generator()));
    return hex;
}

}  // namespace

TEST_CASE("ChaCha20 gives the block of RFC 8439, section 2.3.2") {
    detail::ChaChaBlocks blocks{};
    detail::chacha20_blocks({0x03020100, 0x07060504, 0x0b0a0908, 0x0f0e0d0c, 0x13121110, 0x17161514,
                             0x1b1a1918, 0x1f1e1d1c},
                            {1, 0x09000000, 0x4a000000, 0}, blocks);
    const std::array<std::uint32_t, 16> expected{0xe4e7f110, 0x15593bd1, 0x1fdd0f50, 0xc47120a3,
                                                 0xc7f4d1c7, 0x0368c033, 0x9aaa2204, 0x4e6cd4c3,
                                                 0x466482d2, 0x09aa9f07, 0x05d7c214, 0xa2028bd9,
                                                 0xd19c12b5, 0xb94e16de, 0xe883d0cb, 0x4e3c50a2};
    CHECK(std::equal(expected.begin(), expected.end(), blocks.begin()));
}

TEST_CASE("ChaCha20 gives the key streams of RFC 8439, appendix A.1") {
    CHECK(key_stream(ChaCha20(0), 4) == "ade0b876 903df1a0 e56a5d40 28bd8653");
    CHECK(key_stream(ChaCha20({}, 16), 4) == "bee7079f 7a385155 7c97ba98 0d082d73");
    CHECK(key_stream(ChaCha20({0, 0, 0, 0, 0, 0, 0, 0x01000000}, 16), 4) ==
          "2452eb3a 9249f8ec 8d829d9b ddd4ceb1");
    CHECK(key_stream(ChaCha20(ChaCha20::Key{0xff00}, 32), 4) ==
          "fb4dd572 4bc42ef1 df922636 327f1394");
}

TEST_CASE("ChaCha20 resumes at any position, and is keyed afresh without a seed") {
    ChaCha20 generator(7);
    for (std::uint64_t position = 0; position < 200; ++position) {
        REQUIRE(ChaCha20(generator.key(), position)() == generator());
    }
    CHECK(ChaCha20().key() != ChaCha20().key());
}

TEST_CASE("every order of five cards is as likely, from a generator of any range") {
    for (Rng rng : generators_of_many_ranges()) {
        CHECK(surprise_of_orders([&](std::span<char> cards) { detail::shuffle(cards, rng); }) < 4);
    }
    // The classic mistake, to show that the test can tell.
    Rng rng(1);
    CHECK(surprise_of_orders([&](std::span<char> cards) {
              for (char& card : cards) std::swap(card, cards[rng() % cards.size()]);
          }) > 10);
}

TEST_CASE("every card is as likely at every position, from a generator of any range") {
    constexpr int shuffles = 52 * 30;
    for (const Rng& rng : generators_of_many_ranges()) {
        Deck deck = Deck::create(1, rng).value();
        std::vector<int> counts(std::size_t{52} * 52);
        for (int i = 0; i < shuffles; ++i) {
            deck.shuffle();
            for (std::size_t position = 0; position < 52; ++position) {
                ++counts[(position * 52) + static_cast<std::size_t>(deck.draw()->index())];
            }
        }
        // Cells of one shuffle depend on each other, which scales the statistic by 52/51.
        CHECK(surprise(counts, shuffles / 52.0, 52 * 51) < 4);
    }
}

TEST_CASE("a word that would favour some numbers is rejected") {
    std::uint32_t word = 0;
    auto counting_up = [&word] { return word++; };
    // Three does not divide 2^32, and 0 is the one word too many.
    CHECK(detail::uniform_below(counting_up, std::uint32_t{3})[0] == 0);
    CHECK(word == 2);
}

TEST_CASE("an RNG that is stuck on one value cannot hang a shuffle or a draw") {
    const auto stuck = [](std::uint64_t value) { return [value] { return value; }; };
    for (const Rng& rng : std::vector<Rng>{Scripted<>{stuck(0)}, Scripted<>{stuck(0xFFFFFFFF)},
                                           Scripted<1, 3>{stuck(1)}, Scripted<1, 3>{stuck(3)}}) {
        for (const int decks : {0, 1}) {
            Game game = Game::create({.decks = decks}, {.rng = rng}).value();
            must(game.deal());
            finish_passively(game);
            CHECK(count_of(game, EventKind::payment) == 1);
        }
    }
}

TEST_CASE("a stacked deck that runs out at any draw leaves the game as it was") {
    const std::vector<Card> cards = parse_cards("8 2 A 8 3 2 8 3 T 2 T 4 T 2 A T 5").value();
    const auto script = {Action::insure,  Action::decline, Action::split, Action::split,
                         Action::double_, Action::hit,     Action::stand, Action::stand,
                         Action::hit,     Action::stand};
    for (std::size_t size = 0; size <= cards.size(); ++size) {
        const Deck deck = Deck::stacked(std::span(cards).first(size)).value();
        Game game = Game::create({}, {.seats = 2, .bankroll = {100}, .deck = deck}).value();
        Game before = game;
        Status status = game.deal();
        for (const Action action : script) {
            if (!status) break;
            before = game;
            status = game.act(action);
        }
        INFO(size << " cards");
        if (size == cards.size()) {
            CHECK((status && game.over()));
        } else {
            CHECK(said(status) == "the stacked deck has run out of cards");
            CHECK(game.save() + public_state(game) == before.save() + public_state(before));
        }
    }
}

TEST_CASE("an RNG that throws at any call leaves the game as it was") {
    for (const char* rules : {"SD 100% burn=1", "SD CSM", "decks=0"}) {
        ChaCha20 source(10);
        int calls_left = 0;
        const Scripted<> failing{[&] {
            if (calls_left-- == 0) throw std::runtime_error("the RNG failed");
            return source();
        }};
        Game game =
            Game::create(rules_of(rules), {.seats = 5, .bankroll = {}, .rng = failing}).value();
        ChaCha20 random(11);
        int failures = 0;
        for (int move = 0; move < 150; ++move) {
            const std::string before = game.save();
            const ChaCha20 words = source;
            const ChaCha20 choices = random;
            // The same call fails at its first word, then at its second, and so on to the last.
            for (int allowed = 0;; ++allowed) {
                calls_left = allowed;
                source = words;
                random = choices;
                try {
                    random_move(random, game);
                    break;
                } catch (const std::runtime_error&) {
                    ++failures;
                    REQUIRE(game.save() == before);
                }
            }
        }
        CHECK(failures > 50);
    }
}

TEST_CASE("a house policy that throws leaves the rules as they were") {
    Rules rules;
    const auto failing = [](int total, bool soft) {
        if (soft && total == 21) throw std::runtime_error("the policy failed");
        return true;
    };
    CHECK_THROWS_AS(rules.dealer = failing, std::runtime_error);
    CHECK(rules == Rules{});
}

TEST_CASE("an RNG that calls back into its game is refused") {
    std::optional<Game> game;
    ChaCha20 source(12);
    int refusals = 0;
    const Scripted<> meddling{[&] {
        for (const Status& status : {game->deal(), game->hit(), game->act(Action::hit, {.seat = 3}),
                                     game->cancel(), game->shuffle(), game->deposit(0, 1)}) {
            REQUIRE(status.code() == ErrorCode::busy);
            ++refusals;
        }
        return source();
    }};
    game = Game::create({.decks = 0}, {.bankroll = {100}, .rng = meddling}).value();
    must(game->deal());
    finish_passively(*game);
    CHECK(refusals >= 24);
    CHECK(game->bankroll() == 100 + game->net());
}
