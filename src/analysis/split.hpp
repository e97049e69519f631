#pragma once

#include <vector>

#include "chart.hpp"
#include "hand_tree.hpp"

namespace blackjack::detail {

/// A split in which every permitted resplit is taken.
struct Split {
    int pair = 0;        // The value of the cards.
    int most_hands = 2;  // That resplits can reach.
    int matching = 0;    // Unseen cards, once the pair is dealt, that would make a pair again.
};

/// Layers on which the value of one hand is that of all the split's hands together.
std::vector<HandTree::Layer> layers_of(const Split& split, const UnseenCards& before_the_pair);

/// A hand of two cards as legality sees it, with no money short.
Situation situation_of(const Rules& rules, Card first, Card second, int hands, Surrender surrender);

/// How many orders of cards reach each hand of a tree, and the hands that need preparing.
struct Routes {
    std::vector<ByRoute> counts;
    std::vector<HandId> needed;
};

/// A two-card hand of a split. It cannot split again: the layers account for resplits.
struct SplitStart {
    HandId hand;
    ByRoute route;
    Situation at;
    Actions legal;
};

std::vector<SplitStart> starts_of(const Opponent& opponent, int pair);

/// Follows the hits of `policy` from the hands whose counts are set, and calls
/// `stands(hand, count)` on each longer hand where it stops.
template <class Policy, class Stands>
void follow_hits(const Opponent& opponent, std::span<const HandId> hands,
                 std::vector<ByRoute>& counts, const Policy& policy, const Stands& stands) {
    for (const HandId id : hands) {
        const ByRoute count = counts[id];
        if (!count.any()) continue;
        const HandNode& node = opponent.graph[id];
        if (node.size > 2 &&
            (ends_by_itself(opponent.rules, node.size, node.total.value()) || !policy.hits(id))) {
            stands(id, count);
            continue;
        }
        for (const HandId next : node.next) counts[next] += count;
    }
}

/// The value of a split, given its pair, apart from the fixed loss to a natural.
/// `policy.choose(hand, situation, legal)` plays two cards, and `policy.hits(hand)` more.
template <class Policy>
double split_value(const Opponent& opponent, HandTree& tree, Routes& routes, const Policy& policy) {
    routes.counts.resize(opponent.graph.size());
    routes.needed.clear();
    for (const HandId id : tree.hands()) routes.counts[id] = {};

    const std::vector<SplitStart> starts = starts_of(opponent, tree.pair());
    std::vector<Action> actions;
    for (const SplitStart& start : starts) {
        actions.push_back(start.legal.size() == 1
                              ? Action::stand
                              : policy.choose(start.hand, start.at, start.legal));
        routes.needed.push_back(start.hand);
        if (actions.back() == Action::hit) routes.counts[start.hand] = start.route;
        if (actions.back() == Action::double_) {
            const auto& sequels = opponent.graph[start.hand].next;
            routes.needed.insert(routes.needed.end(), sequels.begin(), sequels.end());
        }
    }
    const std::size_t first_standing = routes.needed.size();
    follow_hits(opponent, tree.hands(), routes.counts, policy,
                [&](HandId id, const ByRoute& /*count*/) { routes.needed.push_back(id); });
    tree.prepare(routes.needed);

    double value = 0;
    for (const HandId id : std::span(routes.needed).subspan(first_standing)) {
        value += dot(routes.counts[id], tree.standing(id));
    }
    for (std::size_t i = 0; i < starts.size(); ++i) {
        const SplitStart& start = starts[i];
        value += dot(start.route, tree.busting(start.hand));
        if (actions[i] == Action::stand) value += dot(start.route, tree.standing(start.hand));
        if (actions[i] == Action::double_) value += dot(start.route, tree.doubling(start.hand));
    }
    return value;
}

}  // namespace blackjack::detail
