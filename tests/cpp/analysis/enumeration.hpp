#pragma once

// A second opinion on the analyzer. It deals every card to a real Round and reads the net from it,
// so it knows no rule and none of the analyzer's formulas.

#include <array>
#include <blackjack/analysis.hpp>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <unordered_map>
#include <vector>

namespace blackjack::testing {

/// Cards by rank, the ace first.
struct Pile {
    static Pile of(const Shoe& shoe);
    static Pile full(int decks);

    int size() const;
    void add(Card card, int copies);

    /// Makes every ten-valued card a ten, for where nothing tells them apart.
    void merge_tens();

    std::array<int, 13> counts{};
    bool infinite = false;
};

/// All that the players know.
struct Position {
    /// One seat, before the first card, with a bet on which nothing is rounded.
    static Position before_the_deal(const Rules& rules, const Pile& shoe);

    /// One seat's unsplit hand, past any offer and peek. None if play never asks about it.
    static std::optional<Position> holding(const Rules& rules, const Pile& shoe,
                                           std::span<const Card> hand, std::span<const Card> up);

    void give(Card card);

    Round round;
    Pile unseen;  // With the dealer's face-down cards.
    std::optional<bool> peek = {};
};

/// How the seat that is valued plays. Other seats, and its hands that wait from an earlier split,
/// always stand.
struct Play {
    const Strategy* chart = nullptr;  // Or else the best action, and CDZ- after a split.
    bool may_insure = false;
    bool tries_everything = false;  // To find a way to run out. The values then mean nothing.
    std::size_t most_positions = 500'000;
};

struct RanOut : std::runtime_error {
    RanOut() : std::runtime_error("the shoe ran out") {}
};

struct TooManyPositions : std::runtime_error {
    TooManyPositions() : std::runtime_error("too many positions to list") {}
};

/// Values are the seat's net per unit bet, without insurance that was taken before `start`.
class Enumeration {
public:
    explicit Enumeration(const Position& start, const Play& play = {});

    double value() { return value_of(start_); }
    std::map<Action, double> values();

private:
    using Chances = std::array<double, 13>;

    double value_of(const Position& at);
    double value_after(Position at, Action action);
    double value_of_card(const Position& at);
    double value_of_peek(const Position& at);
    double value_of_decision(const Position& at);
    double net_of(const Round& round) const;
    Action as_if_unsplit(const Position& at);
    std::string key_of(const Position& at) const;
    const Player& player(const Round& round) const;

    Position start_;
    Play play_;
    Turn turn_;
    Pile shoe_;  // With the cards of the hand at `start_`, and the dealer's, put back.
    std::unordered_map<std::string, double> known_;
    std::map<std::string, std::map<Action, double>> unsplit_values_;
};

/// How many seeded cases a test runs: `usual`, times BLACKJACK_TEST_SCALE where that is set.
int cases(int usual);

/// 1 if the check ran to its end, and 0 if it had too many positions to list.
template <class Check>
int completed(const Check& check) {
    try {
        check();
        return 1;
    } catch (const TooManyPositions&) {
        return 0;
    }
}

}  // namespace blackjack::testing
