#include "hand_tree.hpp"

#include <algorithm>
#include <utility>

namespace blackjack::detail {

namespace {

/// Indexed by a number of cards.
using BySize = std::array<double, Hand::max_cards + 1>;

/// In how many orders so many cards can be drawn from `count`.
BySize orders_from(int count, int depletion) {
    BySize orders{1};
    for (std::size_t drawn = 1; drawn < orders.size(); ++drawn) {
        orders[drawn] = orders[drawn - 1] * std::max(count, 0);
        count -= depletion;
    }
    return orders;
}

}  // namespace

Opponent::Opponent(const Rules& game_rules, const HandGraph& hands, const UnseenCards& unseen,
                   std::span<const Card> up, InstructionSet instruction_set)
    : rules(game_rules),
      graph(hands),
      cards(unseen),
      dealer(game_rules, hands, up, unseen.depletion, instruction_set) {
    for (std::size_t value = 0; value < returns.size(); ++value) {
        const FinalHand hand{.value = static_cast<int>(value), .charlie = value == 0};
        const double against_bust = payoff(rules, hand, dealer_bust);
        returns[value].push_back(1 + against_bust);
        for (const FinalDealer& ending : dealer.endings().subspan(1)) {
            returns[value].push_back(payoff(rules, hand, ending) - against_bust);
        }
    }
}

struct HandTree::Batch {
    std::array<PerShoe, card_values> counts{};
    std::array<HandId, shoes_at_once> hands{};
    std::array<ByRoute, shoes_at_once> weights{};
    std::size_t size = 0;
};

HandTree::HandTree(Opponent& opponent, int pair, std::vector<Layer> layers,
                   const NaturalLosses& losses)
    : opponent_(&opponent), losses_(losses), masses_(opponent.graph.size()) {
    reset(pair, std::move(layers));
}

void HandTree::reset(int pair, std::vector<Layer> layers) {
    pair_ = pair;
    layers_ = std::move(layers);
    prepared_.assign(masses_.size(), 0);
    prepared_[HandGraph::bust] = 1;  // Its masses stay zero, which sums over sequels rely on.
}

void HandTree::prepare(std::span<const HandId> hands) {
    const UnseenCards& cards = opponent_->cards;
    const int depletion = cards.depletion;
    const int given = pair_ == 0 ? 0 : 1;  // The split card is not drawn again.
    const std::size_t pair_slot = slot_of(std::max(pair_, 1));

    std::array<BySize, card_values> orders{};
    for (std::size_t slot = 0; slot < card_values; ++slot) {
        orders[slot] = orders_from(cards.counts[slot], depletion);
    }
    orders[pair_slot].fill(1);
    std::vector<BySize> pair_orders;
    std::vector<BySize> per_order;
    for (const Layer& layer : layers_) {
        const int out = (layer.pair_cards_out + given) * depletion;
        pair_orders.push_back(orders_from(cards.counts[pair_slot] - out, depletion));
        per_order.push_back(orders_from(cards.size() - out, depletion));
        for (double& all : per_order.back()) all = all > 0 ? 1 / all : 0;
    }

    Batch batch;
    for (const HandId id : hands) {
        if (std::exchange(prepared_[id], 1) != 0) continue;
        masses_[id] = {};
        const HandNode& node = opponent_->graph[id];
        std::array<double, card_values> left{};
        double other_orders = 1;
        for (std::size_t slot = 0; slot < card_values; ++slot) {
            other_orders *= orders[slot][node.counts[slot]];
            left[slot] = cards.counts[slot] - (node.counts[slot] * depletion);
        }
        for (std::size_t i = 0; i < layers_.size(); ++i) {
            const double chance =
                other_orders * per_order[i][static_cast<std::size_t>(node.size - given)] *
                pair_orders[i][static_cast<std::size_t>(node.counts[pair_slot] - given)];
            if (chance == 0) continue;
            const std::size_t lane = batch.size++;
            for (std::size_t slot = 0; slot < card_values; ++slot) {
                batch.counts[slot].at[lane] = left[slot];
            }
            batch.counts[pair_slot].at[lane] -= layers_[i].pair_cards_out * depletion;
            batch.hands[lane] = id;
            batch.weights[lane] = chance * layers_[i].weight;
            if (batch.size == shoes_at_once) settle(batch);
        }
    }
    if (batch.size > 0) settle(batch);
}

void HandTree::settle(Batch& batch) {
    const std::span<const PerShoe> chances = opponent_->dealer.play(batch.counts);
    for (std::size_t lane = 0; lane < batch.size; ++lane) {
        const HandNode& node = opponent_->graph[batch.hands[lane]];
        const int value = node.total.value();
        const bool charlie = is_charlie(opponent_->rules, node.size, value);
        const auto& returns = opponent_->returns[charlie ? 0 : static_cast<std::size_t>(value)];
        const double natural = chances[0].at[lane];
        double returned = returns[0] * (1 - natural);
        for (std::size_t ending = 1; ending < chances.size(); ++ending) {
            returned += returns[ending] * chances[ending].at[lane];
        }
        Mass& mass = masses_[batch.hands[lane]];
        mass.returned += returned * batch.weights[lane];
        mass.without_natural += (1 - natural) * batch.weights[lane];
        mass.with_natural += natural * batch.weights[lane];
    }
    batch.size = 0;
}

ByRoute HandTree::doubling(HandId id) const {
    // Start from busting with two stakes instead of one, and add what each safe card gains on that.
    ByRoute gain =
        (-1 * without_natural(id)) + ((losses_.busted[0] - losses_.busted[1]) * with_natural(id));
    for (const HandId next : opponent_->graph[id].next) {
        gain += (2 * masses_[next].returned) +
                ((losses_.busted[1] - losses_.standing[1]) * with_natural(next));
    }
    return gain;
}

}  // namespace blackjack::detail
