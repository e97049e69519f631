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

/// The chance of drawing a hand's cards in one given order, in each layer.
class DrawChances {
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

    /// The factor that is the same in every layer.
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

}  // namespace

HandOdds::HandOdds(const SeatShoe& shoe)
    : shoe_(&shoe), joint_(shoe.graph.size()), ready_(shoe.graph.size()) {}

void HandOdds::reset(int pair, std::vector<Layer> layers) {
    pair_ = pair;
    layers_ = std::move(layers);
    std::fill(ready_.begin(), ready_.end(), 0);
}

void HandOdds::prepare(std::span<const HandId> wanted) {
    if (std::all_of(wanted.begin(), wanted.end(), [&](HandId id) { return ready_[id] != 0; }))
        return;
    const DrawChances chances(shoe_->cards, pair_, layers_);
    DealerResults& dealer = shoe_->dealer;
    const CardsKey pair_card = key_of(std::max(pair_, 1));
    uses_.clear();
    for (const HandId id : wanted) {
        if (std::exchange(ready_[id], 1) != 0) continue;
        joint_[id] = {};
        const HandNode& node = shoe_->graph[id];
        const double shared = chances.of_other_cards(node);
        for (std::size_t layer = 0; layer < layers_.size(); ++layer) {
            const double chance = shared * chances.of_the_rest(node, layer);
            if (chance == 0) break;  // The shoe lacks these cards, and later layers have fewer.
            const CardsKey out = shoe_->out + node.key +
                                 (static_cast<CardsKey>(layers_[layer].pair_cards_out) * pair_card);
            uses_.push_back({dealer.ask(out), id, static_cast<std::uint16_t>(layer), chance});
        }
    }
    dealer.play();
    for (const Use& use : uses_) {
        const double* const results = dealer.results(use.results);
        const DealerResults::Columns columns = dealer.columns(shoe_->graph[use.hand].total.value());
        const BySecondCard weight = use.chance * layers_[use.layer].weight;
        Joint& odds = joint_[use.hand];
        odds.own_net += results[columns.own] * weight;
        if (columns.free != 0) odds.free_net += results[columns.free] * weight;
        odds.without_natural += (1 - results[0]) * weight;
        odds.with_natural += results[0] * weight;
    }
}

}  // namespace blackjack::detail
