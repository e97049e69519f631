// Finds a chart that no change of one cell improves, a column at a time.
//
// A hand passes through a row at most once, so the return is linear in each cell: the hands that
// reach the row, times what each gains there. Taking the rows from the last that play reaches to
// the first keeps both factors exact, so every change is an improvement and the passes must end.

#include <algorithm>
#include <blackjack/strategy.hpp>
#include <cmath>
#include <deque>
#include <map>

#include "matchup.hpp"

namespace blackjack {

namespace detail {

namespace {

/// What decides between codes: the return, and then for cells that play never reaches or never
/// falls back on, what would be best if it did.
using Score = std::array<double, 3>;

bool beats(const Score& a, const Score& b) {
    for (std::size_t i = 0; i < a.size(); ++i) {
        if (std::abs(a[i] - b[i]) > 1e-13 * (std::abs(a[i]) + std::abs(b[i]))) return a[i] > b[i];
    }
    return false;
}

Actions without(Actions legal, Actions barred) {
    return Actions::from_bits(legal.bits() & ~barred.bits());
}

/// A tree of hands, with how often the chart reaches each and what it gains from there.
struct Played {
    HandTree* tree = nullptr;
    double weight = 0;  // 0 for a split that the chart does not make.
    Routes routes = {};
    std::vector<ByRoute> gains = {};
    std::vector<SplitStart> starts = {};

    ByRoute gain(HandId id, Action action) const {
        if (action == Action::hit) return tree->hitting(id, gains);
        return action == Action::stand ? tree->standing(id) : tree->doubling(id);
    }
};

/// The hands of three cards or more in each row, for each value that they hold (0 for all).
using LongHands = std::array<std::array<std::vector<HandId>, first_pair_row>, card_values + 1>;

LongHands long_hands_of(const HandGraph& graph) {
    LongHands hands;
    for (std::size_t value = 0; value < hands.size(); ++value) {
        for (const HandId id : graph.holding(static_cast<int>(value))) {
            const Total total = graph[id].total;
            if (graph[id].size > 2)
                hands[value][total_row(total.value(), total.soft())].push_back(id);
        }
    }
    return hands;
}

/// One set of face-up cards among those of a column.
class Case {
public:
    Case(const Rules& rules, const HandGraph& graph, const LongHands& long_hands, const UpCards& up,
         InstructionSet instruction_set, const ChartColumn& column)
        : matchup_(rules, graph, UnseenCards::full(rules.decks), up.cards, instruction_set),
          long_hands_(long_hands),
          policy_{matchup_.opponent(), column},
          unsplit_{.tree = &matchup_.unsplit(), .weight = up.chance} {
        unsplit_.routes.counts.resize(graph.size());
        unsplit_.gains.resize(graph.size());
        for (const Opening& opening : matchup_.openings()) {
            if (!opening.legal.contains(Action::split)) continue;
            splits_[&opening] = {.tree = &trees_.emplace_back(matchup_.tree_for(opening.split)),
                                 .starts = starts_of(matchup_.opponent(), opening.split.pair)};
        }
    }

    /// Counts how the chart, as it is now, reaches each hand.
    void count_routes() {
        auto& counts = unsplit_.routes.counts;
        std::fill(counts.begin(), counts.end(), ByRoute{});
        for (const Opening& opening : matchup_.openings()) {
            if (action_for(opening) == Action::hit) counts[opening.hand].other += opening.orders;
        }
        follow_hits(matchup_.opponent(), unsplit_.tree->hands(), counts, policy_,
                    [](HandId /*hand*/, const ByRoute& /*count*/) {});
        for (auto& [opening, split] : splits_) {
            split.weight = 0;
            if (action_for(*opening) != Action::split) continue;
            const HandTree& whole = *unsplit_.tree;
            split.weight =
                unsplit_.weight * opening->orders *
                (whole.without_natural(opening->hand) + whole.with_natural(opening->hand)).other;
            split.tree->prepare(split.tree->hands());
            split.gains.resize(counts.size());
            split_value(matchup_.opponent(), *split.tree, split.routes, policy_);
        }
    }

    /// Adds what standing and hitting gain on the hands of three cards or more in a row.
    void score_long_hands(std::size_t row, Score& standing, Score& hitting) {
        for_each_long_hand(row, [&](Played& played, HandId id, bool ends) {
            played.gains[id] = ends ? played.tree->standing(id) : played.gain(id, Action::hit);
            if (ends) return;
            const ByRoute count = played.weight * played.routes.counts[id];
            standing[0] += dot(count, played.tree->standing(id));
            hitting[0] += dot(count, played.gains[id]);
            if (&played != &unsplit_) return;
            standing[1] += played.weight * played.tree->standing(id).other;
            hitting[1] += played.weight * played.gains[id].other;
        });
    }

    /// `score_long_hands` leaves the gains of hitting in place.
    void stand_on_long_hands(std::size_t row) {
        for_each_long_hand(row, [](Played& played, HandId id, bool /*ends*/) {
            played.gains[id] = played.tree->standing(id);
        });
    }

    /// Adds what the row's present code gains on hands of two cards.
    void score_short_hands(std::size_t row, Score& score) {
        const Rules& rules = matchup_.opponent().rules;
        const Code code = policy_.column[row];
        for (const Opening& opening : matchup_.openings()) {
            const bool by_pair =
                holds_pair(opening.at) && pair_row(opening.at.first.value()) == row;
            if (!by_pair && total_row(opening.at.value, opening.at.soft) != row) continue;
            const auto add = [&](std::size_t rank, Action action) {
                score[rank] += unsplit_.weight * opening.orders * value_of(opening, action);
            };
            const auto within = [&](Actions legal) {
                return by_pair ? policy_.choose(opening.hand, opening.at, legal)
                               : follow(code, legal, rules).value();
            };
            if (by_pair || action_for(opening) != Action::split) add(0, action_for(opening));
            add(1, within(by_pair ? without(opening.legal, {Action::surrender}) : opening.legal));
            add(2, within(without(opening.legal, {Action::surrender, Action::double_})));
        }
        for (const auto& [opening, split] : splits_) {
            if (split.weight == 0 || row >= first_pair_row) continue;
            for (const SplitStart& start : split.starts) {
                if (total_row(start.at.value, start.at.soft) != row) continue;
                const Action action = policy_.choose(start.hand, start.at, start.legal);
                score[0] += split.weight * dot(start.route, split.gain(start.hand, action));
            }
        }
    }

    /// Values every split, made or not, with the rows of totals as they are now.
    void value_splits() {
        for (auto& [opening, split] : splits_) {
            ChartColumn splitting = policy_.column;
            splitting[pair_row(opening->split.pair)] = Code::P;
            split_values_[opening] = split_value(matchup_.opponent(), *split.tree, split.routes,
                                                 ChartPolicy{matchup_.opponent(), splitting});
        }
    }

private:
    Action action_for(const Opening& opening) const {
        return policy_.choose(opening.hand, opening.at, opening.legal);
    }

    double value_of(const Opening& opening, Action action) const {
        return matchup_.value_of(
            opening, action, [&] { return unsplit_.gain(opening.hand, Action::hit).other; },
            [&] { return split_values_.at(&opening); });
    }

    template <class Visit>
    void for_each_long_hand(std::size_t row, const Visit& visit) {
        const Opponent& opponent = matchup_.opponent();
        const auto visit_tree = [&](Played& played) {
            for (const HandId id :
                 long_hands_[static_cast<std::size_t>(played.tree->pair())][row]) {
                const HandNode& node = opponent.graph[id];
                visit(played, id, ends_by_itself(opponent.rules, node.size, node.total.value()));
            }
        };
        visit_tree(unsplit_);
        for (auto& [opening, split] : splits_) {
            if (split.weight != 0) visit_tree(split);
        }
    }

    Matchup matchup_;
    const LongHands& long_hands_;
    ChartPolicy policy_;
    Played unsplit_;
    std::deque<HandTree> trees_;
    std::map<const Opening*, Played> splits_;
    std::map<const Opening*, double> split_values_;
};

/// Sets a cell to the first of the codes, up to `last`, with the best score.
template <class ScoreOf>
void choose_code(Code& cell, Code last, const ScoreOf& score_of) {
    Code best = Code::S;
    Score best_score{};
    for (int code = 0; code <= static_cast<int>(last); ++code) {
        cell = static_cast<Code>(code);
        const Score score = score_of();
        if (code == 0 || beats(score, best_score)) {
            best = cell;
            best_score = score;
        }
    }
    cell = best;
}

void improve_total(std::deque<Case>& cases, ChartColumn& column, std::size_t row,
                   const Rules& rules) {
    Score standing{};
    Score hitting{};
    for (Case& each : cases) each.score_long_hands(row, standing, hitting);
    const auto hits = [&] {
        return follow(column[row], {Action::stand, Action::hit}, rules) == Action::hit;
    };
    choose_code(column[row], Code::Rs, [&] {
        Score score = hits() ? hitting : standing;
        for (Case& each : cases) each.score_short_hands(row, score);
        return score;
    });
    if (hits()) return;
    for (Case& each : cases) each.stand_on_long_hands(row);
}

void improve_column(std::deque<Case>& cases, ChartColumn& column, const Rules& rules) {
    for (int total = 21; total >= 11; --total) {
        improve_total(cases, column, total_row(total, false), rules);
    }
    for (int total = 21; total >= 12; --total) {
        improve_total(cases, column, total_row(total, true), rules);
    }
    for (int total = 10; total >= 4; --total) {
        improve_total(cases, column, total_row(total, false), rules);
    }
    for (Case& each : cases) each.value_splits();
    for (std::size_t row = first_pair_row; row < chart_rows; ++row) {
        choose_code(column[row], Code::Rp, [&] {
            Score score{};
            for (Case& each : cases) each.score_short_hands(row, score);
            return score;
        });
    }
}

/// Where every ace counts 11 no hand is soft, so those rows show how their totals are played.
void copy_hard_rows_to_soft(ChartColumn& column) {
    for (int total = 12; total <= 21; ++total) {
        column[total_row(total, true)] = column[total_row(total, false)];
    }
}

}  // namespace

}  // namespace detail

Result<Strategy> Strategy::basic(const Rules& rules) {
    using namespace detail;
    if (Status status = check_modelled(rules); !status) return status;
    const auto instruction_set = chosen_instruction_set();
    if (!instruction_set) return instruction_set.status();

    const HandGraph graph(rules.aces);
    const LongHands long_hands = long_hands_of(graph);
    std::map<std::size_t, std::vector<UpCards>> by_column;
    for (const UpCards& up : all_up_cards(UnseenCards::full(rules.decks), rules.dealer_shows)) {
        by_column[column_of(up.cards)].push_back(up);
    }

    Strategy strategy(rules.dealer_shows);
    for (const auto& [index, ups] : by_column) {
        ChartColumn& column = strategy.columns_[index];
        std::deque<Case> cases;
        for (const UpCards& up : ups) {
            cases.emplace_back(rules, graph, long_hands, up, *instruction_set, column);
        }
        // Two or three passes settle it. The limit guards against ties that rounding keeps turning.
        constexpr int most_passes = 20;
        for (int pass = 0; pass < most_passes; ++pass) {
            const ChartColumn before = column;
            for (Case& each : cases) each.count_routes();
            improve_column(cases, column, rules);
            if (column == before) break;
        }
        if (rules.aces == Aces::eleven) copy_hard_rows_to_soft(column);
    }
    return strategy;
}

}  // namespace blackjack
