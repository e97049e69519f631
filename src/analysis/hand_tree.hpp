#pragma once

#include <array>
#include <blackjack/detail/play/legality.hpp>
#include <span>
#include <vector>

#include "dealer_model.hpp"
#include "hand_graph.hpp"
#include "payoffs.hpp"

namespace blackjack::detail {

/// What every hand against one set of face-up cards is played with.
struct Opponent {
    Opponent(const Rules& game_rules, const HandGraph& hands, const UnseenCards& unseen,
             std::span<const Card> up, InstructionSet instruction_set);

    const Rules& rules;
    const HandGraph& graph;
    UnseenCards cards;  // Without the face-up ones.
    DealerModel dealer;

    /// One more than the payoff of standing, by the hand's value (0 for a Charlie): first against a
    /// bust, and then against each ending but the natural, less that against a bust.
    std::array<std::vector<double>, 22> returns;
};

/// Two numbers for a hand of a split: as reached by a second card of another value, and by one of
/// the pair's. Resplits weigh them differently. An unsplit hand uses the first alone.
struct ByRoute {
    double other = 0;
    double alike = 0;

    ByRoute& operator+=(const ByRoute& more) { return *this = *this + more; }
    friend ByRoute operator+(const ByRoute& a, const ByRoute& b) {
        return {a.other + b.other, a.alike + b.alike};
    }
    friend ByRoute operator*(double factor, const ByRoute& a) {
        return {factor * a.other, factor * a.alike};
    }
    friend double dot(const ByRoute& a, const ByRoute& b) {
        return (a.other * b.other) + (a.alike * b.alike);
    }
    bool any() const { return other != 0 || alike != 0; }
};

/// The values of all the hands that grow from no card, or from one card of a split pair.
///
/// Every value here is multiplied by the chance of drawing the hand's cards in one given order,
/// which is the same for all orders, and is a gain over busting. So hitting is worth the plain sum
/// of the hands that it leads to. The hole card is treated as drawn last, which changes no chance.
class HandTree {
public:
    /// A shoe that the hands are drawn from, and how much they count in it. Each layer has one more
    /// pair card out than the last.
    struct Layer {
        int pair_cards_out = 0;  // Besides the hand's own.
        ByRoute weight{1, 0};
    };

    /// `pair` is the value of the split card, or 0 for unsplit hands.
    HandTree(Opponent& opponent, int pair, std::vector<Layer> layers, const NaturalLosses& losses);

    /// Starts again for other hands against the same opponent, in the memory that it has.
    void reset(int pair, std::vector<Layer> layers);

    int pair() const { return pair_; }
    std::span<const HandId> hands() const { return opponent_->graph.holding(pair_); }

    /// Plays the dealer against those of these hands that are not ready yet.
    void prepare(std::span<const HandId> wanted);

    // These need the hand to be prepared, and `doubling` needs its sequels too.
    ByRoute without_natural(HandId id) const { return masses_[id].without_natural; }
    ByRoute with_natural(HandId id) const { return masses_[id].with_natural; }
    ByRoute busting(HandId id) const {
        return (-1 * without_natural(id)) + (-losses_.busted[0] * with_natural(id));
    }
    ByRoute standing(HandId id) const {
        return masses_[id].returned +
               ((losses_.busted[0] - losses_.standing[0]) * with_natural(id));
    }
    ByRoute doubling(HandId id) const;

    /// The sum of `gains` over the hand's sequels.
    ByRoute hitting(HandId id, const std::vector<ByRoute>& gains) const {
        ByRoute sum;
        for (const HandId next : opponent_->graph[id].next) sum += gains[next];
        return sum;
    }

    const NaturalLosses& losses() const { return losses_; }

private:
    struct Mass {
        ByRoute returned;  // The stake and its payoff, where the dealer has no natural.
        ByRoute without_natural;
        ByRoute with_natural;
    };
    enum class State : std::uint8_t { unknown, wanted, ready };
    struct Batch;
    class Chances;

    void add_chain(std::span<const HandId> chain, const Chances& chances, Batch& batch);
    void settle(Batch& batch);

    Opponent* opponent_;
    int pair_ = 0;
    std::vector<Layer> layers_;
    NaturalLosses losses_;
    std::vector<Mass> masses_;
    std::vector<State> states_;
};

}  // namespace blackjack::detail
