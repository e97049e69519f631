#include "hand_odds.hpp"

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

/// The chance of drawing a hand's cards in one given order, in each layer.
class HandOdds::DrawChances {
public:
    DrawChances(const UnseenCards& cards, int pair, std::span<const HandOdds::Layer> layers)
        : given_(pair == 0 ? 0 : 1), pair_slot_(slot_of(std::max(pair, 1))) {
        for (std::size_t slot = 0; slot < card_values; ++slot) {
            orders_[slot] = orders_from(cards.counts[slot], cards.depletion);
        }
        orders_[pair_slot_].fill(1);
        for (const HandOdds::Layer& layer : layers) {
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

/// Shoes to play the dealer from, and the hands that wait on each.
struct HandOdds::Batch {
    struct Use {
        Joint* odds;
        int total;
        unsigned shoe;
        BySecondCard weight;
    };

    DealerResults::Batch out{};
    unsigned shoes = 0;
    std::array<Use, shoes_at_once * most_layers> uses;
    std::size_t use_count = 0;
};

HandOdds::HandOdds(const SeatShoe& shoe)
    : shoe_(&shoe), joint_(shoe.graph.size()), states_(shoe.graph.size()) {}

void HandOdds::reset(int pair, std::vector<Layer> layers) {
    pair_ = pair;
    layers_ = std::move(layers);
    std::fill(states_.begin(), states_.end(), State::unknown);
}

void HandOdds::prepare(std::span<const HandId> wanted) {
    bool any = false;
    for (const HandId id : wanted) {
        if (states_[id] == State::ready) continue;
        states_[id] = State::wanted;
        any = true;
    }
    if (!any) return;

    const DrawChances chances(shoe_->cards, pair_, layers_);
    Batch batch;
    for (const HandId first : shoe_->graph.holding(pair_)) {
        if (states_[first] == State::wanted) add_chain(first, chances, batch);
    }
    if (batch.shoes > 0) play(batch);
}

// Each hand of a chain has one more pair card than the last. Whether that card is in the hand or
// out with the next layer, the dealer's shoe is the same, so the dealer is played once for both.
void HandOdds::add_chain(HandId first, const DrawChances& chances, Batch& batch) {
    const HandGraph& graph = shoe_->graph;
    std::array<HandId, Hand::max_cards> chain;
    std::size_t length = 0;
    for (HandId id = first; states_[id] == State::wanted;
         id = graph[id].next[chances.pair_slot()]) {
        states_[id] = State::ready;
        joint_[id] = {};
        chain[length++] = id;
    }

    const double shared = chances.of_other_cards(graph[first]);
    const CardsKey pair_card = key_of(std::max(pair_, 1));
    CardsKey out = shoe_->out + graph[first].key +
                   (static_cast<CardsKey>(layers_[0].pair_cards_out) * pair_card);
    for (std::size_t more = 0; more + 1 < length + layers_.size(); ++more, out += pair_card) {
        const std::size_t last_layer = std::min(more, layers_.size() - 1);
        for (std::size_t layer = more - std::min(more, length - 1); layer <= last_layer; ++layer) {
            const HandId id = chain[more - layer];
            const double chance = shared * chances.of_the_rest(graph[id], layer);
            if (chance == 0) return;  // The shoe lacks these cards, and so any more of them.
            batch.uses[batch.use_count++] = {&joint_[id], graph[id].total.value(), batch.shoes,
                                             chance * layers_[layer].weight};
        }
        batch.out[batch.shoes] = out;
        if (++batch.shoes == shoes_at_once) play(batch);
    }
}

void HandOdds::play(Batch& batch) {
    DealerResults& dealer = shoe_->dealer;
    dealer.play(batch.out);
    const bool has_free_stakes = dealer.has_free_stakes();
    for (const Batch::Use& use : std::span(batch.uses.data(), batch.use_count)) {
        const double natural = dealer.natural().at[use.shoe];
        Joint& odds = *use.odds;
        odds.own_net += dealer.own_net(use.total).at[use.shoe] * use.weight;
        if (has_free_stakes) odds.free_net += dealer.free_net(use.total).at[use.shoe] * use.weight;
        odds.without_natural += (1 - natural) * use.weight;
        odds.with_natural += natural * use.weight;
    }
    batch.shoes = 0;
    batch.use_count = 0;
}

}  // namespace blackjack::detail
