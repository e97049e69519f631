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

/// Shoes to play the dealer from, and the hands that wait on each.
struct HandTree::Batch {
    struct Use {
        HandId hand;
        std::size_t shoe;
        ByRoute weight;
    };

    std::array<PerShoe, card_values> counts{};
    std::size_t shoes = 0;
    std::vector<Use> uses;
};

/// The chance of drawing a hand's cards in one given order, in each layer.
class HandTree::Chances {
public:
    Chances(const UnseenCards& cards, int pair, std::span<const Layer> layers)
        : given_(pair == 0 ? 0 : 1), pair_slot_(slot_of(std::max(pair, 1))) {
        for (std::size_t slot = 0; slot < card_values; ++slot) {
            orders_[slot] = orders_from(cards.counts[slot], cards.depletion);
        }
        orders_[pair_slot_].fill(1);
        for (const Layer& layer : layers) {
            const int out = (layer.pair_cards_out + given_) * cards.depletion;
            pair_orders_.push_back(orders_from(cards.counts[pair_slot_] - out, cards.depletion));
            per_order_.push_back(orders_from(cards.size() - out, cards.depletion));
            for (double& all : per_order_.back()) all = all > 0 ? 1 / all : 0;
        }
    }

    std::size_t pair_slot() const { return pair_slot_; }

    /// The factor that is the same in every layer, and however many pair cards the hand has.
    double of_other_cards(const HandNode& node) const {
        double orders = 1;
        for (std::size_t slot = 0; slot < card_values; ++slot)
            orders *= orders_[slot][node.counts[slot]];
        return orders;
    }

    double of_the_rest(const HandNode& node, std::size_t layer) const {
        return per_order_[layer][static_cast<std::size_t>(node.size - given_)] *
               pair_orders_[layer][static_cast<std::size_t>(node.counts[pair_slot_] - given_)];
    }

private:
    int given_;  // The split card, which is not drawn again.
    std::size_t pair_slot_;
    std::array<BySize, card_values> orders_{};
    std::vector<BySize> pair_orders_;
    std::vector<BySize> per_order_;
};

HandTree::HandTree(Opponent& opponent, int pair, std::vector<Layer> layers,
                   const NaturalLosses& losses)
    : opponent_(&opponent), losses_(losses), masses_(opponent.graph.size()) {
    reset(pair, std::move(layers));
}

void HandTree::reset(int pair, std::vector<Layer> layers) {
    pair_ = pair;
    layers_ = std::move(layers);
    states_.assign(masses_.size(), State::unknown);
    // Its masses stay zero, which sums over sequels rely on.
    states_[HandGraph::bust] = State::ready;
}

void HandTree::prepare(std::span<const HandId> wanted) {
    bool any = false;
    for (const HandId id : wanted) {
        if (states_[id] == State::ready) continue;
        states_[id] = State::wanted;
        any = true;
    }
    if (!any) return;

    const Chances chances(opponent_->cards, pair_, layers_);
    Batch batch;
    batch.uses.reserve(shoes_at_once * layers_.size());
    std::vector<HandId> chain;
    for (const HandId first : hands()) {
        chain.clear();
        for (HandId id = first; states_[id] == State::wanted;
             id = opponent_->graph[id].next[chances.pair_slot()]) {
            states_[id] = State::ready;
            masses_[id] = {};
            chain.push_back(id);
        }
        if (!chain.empty()) add_chain(chain, chances, batch);
    }
    if (batch.shoes > 0) settle(batch);
}

// Each hand of a chain has one more pair card than the last. Whether that card is in the hand or
// out with the next layer, the dealer's shoe is the same, so the dealer is played once for both.
void HandTree::add_chain(std::span<const HandId> chain, const Chances& chances, Batch& batch) {
    const UnseenCards& cards = opponent_->cards;
    const HandNode& first = opponent_->graph[chain[0]];
    const double shared_chance = chances.of_other_cards(first);
    std::array<double, card_values> left{};
    for (std::size_t slot = 0; slot < card_values; ++slot) {
        left[slot] = cards.counts[slot] - (first.counts[slot] * cards.depletion);
    }
    left[chances.pair_slot()] -= layers_[0].pair_cards_out * cards.depletion;

    for (std::size_t more = 0; more + 1 < chain.size() + layers_.size(); ++more) {
        const std::size_t last_layer = std::min(more, layers_.size() - 1);
        for (std::size_t layer = more - std::min(more, chain.size() - 1); layer <= last_layer;
             ++layer) {
            const HandId id = chain[more - layer];
            const double chance = shared_chance * chances.of_the_rest(opponent_->graph[id], layer);
            if (chance == 0) return;  // The shoe lacks these cards, and so any more of them.
            batch.uses.push_back({id, batch.shoes, chance * layers_[layer].weight});
        }
        for (std::size_t slot = 0; slot < card_values; ++slot)
            batch.counts[slot].at[batch.shoes] = left[slot];
        left[chances.pair_slot()] -= cards.depletion;
        if (++batch.shoes == shoes_at_once) settle(batch);
    }
}

void HandTree::settle(Batch& batch) {
    const std::span<const PerShoe> chances = opponent_->dealer.play(batch.counts);
    for (const Batch::Use& use : batch.uses) {
        const HandNode& node = opponent_->graph[use.hand];
        const int value = node.total.value();
        const bool charlie = is_charlie(opponent_->rules, node.size, value);
        const auto& returns = opponent_->returns[charlie ? 0 : static_cast<std::size_t>(value)];
        const double natural = chances[0].at[use.shoe];
        double returned = returns[0] * (1 - natural);
        for (std::size_t ending = 1; ending < chances.size(); ++ending) {
            returned += returns[ending] * chances[ending].at[use.shoe];
        }
        Mass& mass = masses_[use.hand];
        mass.returned += returned * use.weight;
        mass.without_natural += (1 - natural) * use.weight;
        mass.with_natural += natural * use.weight;
    }
    batch.shoes = 0;
    batch.uses.clear();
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
