#pragma once

#include <blackjack/analyzer.hpp>
#include <optional>
#include <span>
#include <vector>

#include "chart.hpp"
#include "hand_tree.hpp"
#include "split.hpp"

namespace blackjack::detail {

/// A seat's first two cards.
struct Opening {
    HandId hand;
    double orders;  // In which they come, times their share where ranks tell tens apart.
    Situation at;
    Actions legal;  // In play; just `stand` for a hand that ends by itself.
    bool natural = false;
    Split split{};
};

/// Plays by one column of a chart.
struct ChartPolicy {
    const Opponent& opponent;
    const ChartColumn& column;

    Action choose(HandId /*hand*/, const Situation& at, Actions legal) const {
        return follow(column, at, legal, opponent.rules);
    }
    bool hits(HandId id) const {
        const Total total = opponent.graph[id].total;
        return follow(column[total_row(total.value(), total.soft())], {Action::stand, Action::hit},
                      opponent.rules) == Action::hit;
    }
};

/// Every hand of one seat against one set of face-up cards.
class Matchup {
public:
    /// `cards` is the shoe with `up` still in it. `rules` and `graph` must outlive this.
    Matchup(const Rules& rules, const HandGraph& graph, const UnseenCards& cards,
            std::span<const Card> up, InstructionSet instruction_set);
    Matchup(const Matchup&) = delete;
    Matchup& operator=(const Matchup&) = delete;

    /// The return of the round with these cards up, by the best play or by a chart.
    double ev();
    double ev_of(const ChartColumn& column);

    /// False where the loss to a natural is not a sum over split hands.
    bool splits_are_exact() const;

    /// Whether the chart, or else any play, splits some pair.
    bool splits(const ChartColumn* column) const;

    /// The value of each of `legal` for a hand in play, given that any peek found no natural.
    /// `others` is how many other hands the seat has. None if the peek was sure to find one.
    std::optional<ActionValues> values(const Hand& hand, Actions legal, int others, int matching);

    /// The value of playing an unsplit hand on as well as possible, before any peek.
    double before_peek(const Hand& hand, Actions legal, int matching);

    DealerOdds dealer_odds();

    /// The value of an opening, times its chance, with one action. `hitting` and `splitting` give
    /// the values that depend on later play.
    template <class Hitting, class Splitting>
    double value_of(const Opening& opening, Action action, const Hitting& hitting,
                    const Splitting& splitting) const {
        const HandId id = opening.hand;
        const double natural = unsplit_.with_natural(id).other;
        return without_fixed_loss(opening, action, hitting, splitting) -
               (fixed_loss(opening, action) * natural);
    }

    Opponent& opponent() { return opponent_; }
    HandTree& unsplit();
    std::span<const Opening> openings() const { return openings_; }
    HandTree tree_for(const Split& split) {
        return {opponent_, split.pair, layers_of(split, opponent_.cards), split_losses_};
    }

private:
    struct BestPolicy;
    class SplitSpace;

    template <class Hitting, class Splitting>
    double without_fixed_loss(const Opening& opening, Action action, const Hitting& hitting,
                              const Splitting& splitting) const {
        const HandId id = opening.hand;
        const double clear = unsplit_.without_natural(id).other;
        if (is_settled(opening, action)) {
            return clear * payoff(opponent_.rules, settled_hand(opening, action), dealer_bust);
        }
        if (action == Action::split) return (clear + unsplit_.with_natural(id).other) * splitting();
        const double busting = unsplit_.busting(id).other;
        if (action == Action::hit) return busting + hitting();
        return busting +
               (action == Action::stand ? unsplit_.standing(id) : unsplit_.doubling(id)).other;
    }

    static bool is_settled(const Opening& opening, Action action) {
        return opening.natural || action == Action::surrender;
    }
    static FinalHand settled_hand(const Opening& opening, Action action);
    double fixed_loss(const Opening& opening, Action action) const;

    void list_openings(const UnseenCards& cards, std::span<const Card> up);
    void add_opening(Card first, Card second, double orders, int matching);
    Opening opening_of(const Hand& hand, Actions legal, int others, int matching) const;
    Split split_of(const Situation& at, int matching) const;
    double busted_openings() const;
    void find_best_play();
    double best_split(const Split& split, SplitSpace& space);
    double best_value(const Opening& opening, SplitSpace& space);

    Opponent opponent_;
    Surrender surrender_;
    bool peeked_;
    bool natural_is_late_;
    NaturalLosses split_losses_;
    HandTree unsplit_;
    std::vector<Opening> openings_;
    std::vector<ByRoute> best_gains_;  // Of hitting or standing, whichever is better.
    std::vector<std::uint8_t> best_hits_;
};

/// One set of face-up cards, by value, and its chance.
struct UpCards {
    std::vector<Card> cards;
    double chance;
};

std::vector<UpCards> all_up_cards(const UnseenCards& cards, int dealer_shows);

}  // namespace blackjack::detail
