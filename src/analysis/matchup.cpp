#include "matchup.hpp"

#include <algorithm>
#include <limits>
#include <map>

namespace blackjack::detail {

namespace {

/// Values closer than this, per unit bet, differ only by rounding.
constexpr double tie = 1e-13;

int first_value(std::span<const Card> up) { return up.empty() ? 0 : up[0].value(); }

UnseenCards without(UnseenCards cards, std::span<const Card> gone) {
    for (const Card card : gone) cards.draw(card);
    return cards;
}

/// For a seat dealt two tens: the chance of each number of cards left that match them by rank,
/// where they match each other. The dealer's face-up tens may have had any rank.
void count_matching_tens(const UnseenCards& cards, int tens_up, double chance,
                         std::map<int, double>& chances) {
    const double tens = cards.of_value(10);
    for (const Rank rank : {Rank::ten, Rank::jack, Rank::queen, Rank::king}) {
        const Card card(rank);
        const int count = cards.of_rank(card);
        if (count <= 0) continue;
        if (tens_up > 0) {
            count_matching_tens(without(cards, {&card, 1}), tens_up - 1, chance * count / tens,
                                chances);
        } else if (count > cards.depletion) {
            chances[count - (2 * cards.depletion)] +=
                chance * count / tens * (count - cards.depletion) / (tens - cards.depletion);
        }
    }
}

}  // namespace

/// A split hand plays as the unsplit hand of the same cards would, as far as it may.
struct Matchup::BestPolicy {
    const Matchup& matchup;

    bool hits(HandId id) const { return matchup.best_hits_[id] != 0; }

    Action choose(HandId id, const Situation& at, Actions legal) const {
        const HandTree& tree = matchup.unsplit_;
        if (at.value == 21 && matchup.opponent_.rules.player_natural != PlayerNatural::plain) {
            return Action::stand;
        }
        const bool hit = legal.contains(Action::hit) && hits(id);
        const double so_far = (hit ? matchup.best_gains_[id] : tree.standing(id)).other;
        const double margin = tie * (tree.without_natural(id) + tree.with_natural(id)).other;
        if (legal.contains(Action::double_) && tree.doubling(id).other > so_far + margin) {
            return Action::double_;
        }
        return hit ? Action::hit : Action::stand;
    }
};

/// Memory that one split after another is worked out in.
class Matchup::SplitSpace {
public:
    template <class Policy>
    double value(Matchup& matchup, const Split& split, const Policy& policy) {
        if (tree_) {
            tree_->reset(split.pair, layers_of(split, matchup.opponent_.cards));
        } else {
            tree_ = matchup.tree_for(split);
        }
        return split_value(matchup.opponent_, *tree_, routes_, policy);
    }

private:
    std::optional<HandTree> tree_;
    Routes routes_;
};

Matchup::Matchup(const Rules& rules, const HandGraph& graph, const UnseenCards& cards,
                 std::span<const Card> up, InstructionSet instruction_set)
    : opponent_(rules, graph, without(cards, up), up, instruction_set),
      surrender_(surrender_against(rules, first_value(up))),
      peeked_(dealer_peeks(rules, first_value(up))),
      natural_is_late_(!peeked_ && natural_is_possible(rules, first_value(up))),
      split_losses_(peeked_ ? NaturalLosses::after_peek()
                            : NaturalLosses::of_split_hands(rules.late_natural_takes)),
      unsplit_(opponent_, 0, {{}},
               peeked_ ? NaturalLosses::after_peek()
                       : NaturalLosses::of_one_hand(rules.late_natural_takes)) {
    list_openings(cards, up);
}

void Matchup::list_openings(const UnseenCards& cards, std::span<const Card> up) {
    for (int first = 1; first <= 10; ++first) {
        const Card card = card_of_value(first);
        for (int second = 1; second < first; ++second)
            add_opening(card, card_of_value(second), 2, 0);
        if (first < 10 || opponent_.rules.split_on == SplitOn::value) {
            add_opening(card, card, 1, opponent_.cards.of_value(first) - (2 * cards.depletion));
            continue;
        }
        const auto tens_up =
            std::count_if(up.begin(), up.end(), [](Card shown) { return shown.value() == 10; });
        std::map<int, double> chances;
        count_matching_tens(cards, static_cast<int>(tens_up), 1, chances);
        double unmatched = 1;
        for (const auto& [matching, chance] : chances) {
            add_opening(card, card, chance, matching);
            unmatched -= chance;
        }
        add_opening(card, Card(Rank::king), unmatched, 0);
    }
}

void Matchup::add_opening(Card first, Card second, double orders, int matching) {
    const Rules& rules = opponent_.rules;
    const Hand hand = Hand::of(std::array{first, second}, rules.aces).value();
    if (hand.busted() || matching < 0) return;
    const Situation at = situation_of(rules, first, second, 1, surrender_);
    const bool ends = is_natural(rules, hand) || ends_by_itself(rules, 2, at.value);
    Opening opening =
        opening_of(hand, ends ? Actions{Action::stand} : legal_actions(rules, at), 0, matching);
    opening.orders = orders;
    openings_.push_back(opening);
}

Opening Matchup::opening_of(const Hand& hand, Actions legal, int others, int matching) const {
    const Rules& rules = opponent_.rules;
    const Situation at =
        situation_of(rules, hand.cards()[0], hand.cards()[1], others + 1, surrender_);
    return {.hand = opponent_.graph.find(hand.cards()),
            .orders = 1,
            .at = at,
            .legal = legal,
            .natural = others == 0 && is_natural(rules, hand),
            .split = split_of(at, matching)};
}

Split Matchup::split_of(const Situation& at, int matching) const {
    Split split{.pair = at.first.value(), .matching = matching};
    Situation later = at;
    for (++later.hands; obstacle_to(Action::split, opponent_.rules, later) == Reason::none;
         ++later.hands) {
        ++split.most_hands;
    }
    return split;
}

FinalHand Matchup::settled_hand(const Opening& opening, Action action) {
    return {.value = opening.at.value,
            .natural = opening.natural,
            .surrendered = action == Action::surrender ? opening.at.surrender : Surrender::none};
}

double Matchup::fixed_loss(const Opening& opening, Action action) const {
    if (is_settled(opening, action)) {
        return -payoff(opponent_.rules, settled_hand(opening, action), dealer_with_natural);
    }
    return action == Action::split ? split_losses_.fixed : unsplit_.losses().fixed;
}

// Two aces that each count 11, which are in no graph of unbusted hands.
double Matchup::busted_openings() const {
    if (opponent_.rules.aces != Aces::eleven) return 0;
    const UnseenCards& cards = opponent_.cards;
    const double aces = cards.of_value(1);
    return -aces / cards.size() * (aces - cards.depletion) / (cards.size() - cards.depletion);
}

HandTree& Matchup::unsplit() {
    unsplit_.prepare(unsplit_.hands());
    return unsplit_;
}

void Matchup::find_best_play() {
    if (!best_gains_.empty()) return;
    const HandTree& tree = unsplit();
    std::vector<ByRoute> gains(opponent_.graph.size());
    best_hits_.assign(gains.size(), 0);
    const auto hands = tree.hands();
    for (auto id = hands.rbegin(); id != hands.rend(); ++id) {
        const HandNode& node = opponent_.graph[*id];
        gains[*id] = tree.standing(*id);
        if (ends_by_itself(opponent_.rules, node.size, node.total.value())) continue;
        const ByRoute hitting = tree.hitting(*id, gains);
        const double margin = tie * (tree.without_natural(*id) + tree.with_natural(*id)).other;
        if (hitting.other > gains[*id].other + margin) {
            gains[*id] = hitting;
            best_hits_[*id] = 1;
        }
    }
    best_gains_ = std::move(gains);
}

double Matchup::best_split(const Split& split, SplitSpace& space) {
    return space.value(*this, split, BestPolicy{*this});
}

double Matchup::best_value(const Opening& opening, SplitSpace& space) {
    double best = -std::numeric_limits<double>::infinity();
    for (const Action action : opening.legal) {
        best = std::max(best, value_of(
                                  opening, action,
                                  [&] { return unsplit_.hitting(opening.hand, best_gains_).other; },
                                  [&] { return best_split(opening.split, space); }));
    }
    return best;
}

double Matchup::ev() {
    find_best_play();
    SplitSpace space;
    double sum = busted_openings();
    for (Opening opening : openings_) {
        // A plain 21 that will stand by itself is still asked about early surrender.
        if (peeked_ && surrender_ == Surrender::early && !opening.natural) {
            opening.legal =
                Actions::from_bits(opening.legal.bits() | Actions{Action::surrender}.bits());
        }
        sum += opening.orders * best_value(opening, space);
    }
    return sum;
}

double Matchup::ev_of(const ChartColumn& column) {
    const HandTree& tree = unsplit();
    const ChartPolicy policy{opponent_, column};
    std::vector<ByRoute> gains(opponent_.graph.size());
    const auto hands = tree.hands();
    for (auto id = hands.rbegin(); id != hands.rend(); ++id) {
        const HandNode& node = opponent_.graph[*id];
        const bool hits =
            !ends_by_itself(opponent_.rules, node.size, node.total.value()) && policy.hits(*id);
        gains[*id] = hits ? tree.hitting(*id, gains) : tree.standing(*id);
    }
    SplitSpace space;
    double sum = busted_openings();
    for (const Opening& opening : openings_) {
        sum += opening.orders * value_of(
                                    opening, policy.choose(opening.hand, opening.at, opening.legal),
                                    [&] { return tree.hitting(opening.hand, gains).other; },
                                    [&] { return space.value(*this, opening.split, policy); });
    }
    return sum;
}

bool Matchup::splits_are_exact() const {
    return !natural_is_late_ ||
           opponent_.rules.late_natural_takes != LateNaturalTakes::busted_plus_one;
}

bool Matchup::splits(const ChartColumn* column) const {
    return std::any_of(openings_.begin(), openings_.end(), [&](const Opening& opening) {
        if (column == nullptr) return opening.legal.contains(Action::split);
        return follow(*column, opening.at, opening.legal, opponent_.rules) == Action::split;
    });
}

std::optional<ActionValues> Matchup::values(const Hand& hand, Actions legal, int others,
                                            int matching) {
    find_best_play();
    const Opening opening = opening_of(hand, legal, others, matching);
    const double clear = unsplit_.without_natural(opening.hand).other;
    const double natural = unsplit_.with_natural(opening.hand).other;
    const double given = peeked_ ? clear : clear + natural;
    if (given <= tie * natural) return std::nullopt;

    SplitSpace space;
    const auto hitting = [&] { return unsplit_.hitting(opening.hand, best_gains_).other; };
    const auto splitting = [&] { return best_split(opening.split, space); };
    ActionValues found{.values = {}, .best = legal.front()};
    for (const Action action : legal) {
        const double value = peeked_ ? without_fixed_loss(opening, action, hitting, splitting)
                                     : value_of(opening, action, hitting, splitting);
        found.values[action] = value / given;
        if (found.values[action] > found.values[found.best] + tie) found.best = action;
    }
    return found;
}

double Matchup::before_peek(const Hand& hand, Actions legal, int matching) {
    find_best_play();
    Opening opening = opening_of(hand, legal, 0, matching);
    // A seat that lets the dealer peek has given up escaping the natural.
    if (peeked_) opening.at.surrender = Surrender::late;
    SplitSpace space;
    return best_value(opening, space) /
           (unsplit_.without_natural(opening.hand) + unsplit_.with_natural(opening.hand)).other;
}

DealerOdds Matchup::dealer_odds() {
    std::array<PerShoe, card_values> counts{};
    for (std::size_t slot = 0; slot < card_values; ++slot) {
        counts[slot].at.fill(opponent_.cards.counts[slot]);
    }
    const auto chances = opponent_.dealer.play(counts);
    const Rules& rules = opponent_.rules;
    DealerOdds odds{.totals = {}, .natural = chances[0].at[0]};
    for (int total = 4; total <= (rules.push_22 ? 22 : 21); ++total) {
        if (!rules.dealer.hits(total, false)) odds.totals[total] = 0;
    }
    double rest = 1 - odds.natural;
    for (std::size_t i = 1; i < chances.size(); ++i) {
        odds.totals[opponent_.dealer.endings()[i].value] = chances[i].at[0];
        rest -= chances[i].at[0];
    }
    odds.bust = std::max(rest, 0.0);
    return odds;
}

std::vector<UpCards> all_up_cards(const UnseenCards& cards, int dealer_shows) {
    if (dealer_shows == 0) return {{{}, 1}};
    std::vector<UpCards> all;
    const double size = cards.size();
    for (int first = 1; first <= 10; ++first) {
        const double chance = cards.of_value(first) / size;
        if (dealer_shows == 1) all.push_back({{card_of_value(first)}, chance});
        for (int second = 1; dealer_shows == 2 && second <= first; ++second) {
            const int ways = second == first ? cards.of_value(first) - cards.depletion
                                             : 2 * cards.of_value(second);
            all.push_back({{card_of_value(first), card_of_value(second)},
                           chance * ways / (size - cards.depletion)});
        }
    }
    std::erase_if(all, [](const UpCards& up) { return up.chance <= 0; });
    return all;
}

}  // namespace blackjack::detail
