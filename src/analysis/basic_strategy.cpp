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

#include "chart_sheets.hpp"
#include "matchup.hpp"

namespace blackjack {

namespace detail {

namespace {

/// What decides between codes: the return, and then for cells that play never reaches or never
/// falls back on, what would be best if it did.
using Score = std::array<double, 3>;

/// For each code that a total may have, from S to Rs.
using Scores = std::array<Score, static_cast<std::size_t>(Code::Rs) + 1>;

bool beats(const Score& a, const Score& b) {
    for (std::size_t i = 0; i < a.size(); ++i) {
        if (std::abs(a[i] - b[i]) > tie * (std::abs(a[i]) + std::abs(b[i]))) return a[i] > b[i];
    }
    return false;
}

/// Scores the cells of a column against one set of face-up cards among those that it stands for.
class ColumnScorer {
public:
    ColumnScorer(const GameModel& model, const UpCards& up, ChartView chart)
        : matchup_(model, UnseenCards::full(model.rules), up.cards),
          chance_(up.chance),
          chart_(chart),
          unsplit_(matchup_.unsplit_rules(), matchup_.unsplit_odds(), chart),
          on_free_stake_(matchup_.split_rules(false, free_split_stake), matchup_.unsplit_odds(),
                         chart) {}

    /// Counts how the chart, as it is now, reaches each hand.
    void count_routes() {
        for (auto& sheet : reached_)
            std::for_each(sheet.begin(), sheet.end(), [](auto& row) { row.clear(); });
        on_free_stake_.forget();
        routes_.clear();
        for_each_opening_hand([&](const Opening& /*opening*/, const OpeningHand& hand) {
            routes_.start(hand.hand, {hand.orders, 0}, action_for(hand));
        });
        const HandRules& play = unsplit_.play();
        const std::size_t openings = routes_.stops().size();
        routes_.follow(play, [&](ClassId id, StakeId stake) {
            return chart_.follow_total(play.situation(id, stake), play.legal(id, stake), rules());
        });
        note_reached(unsplit_, chance_, routes_.stops().subspan(openings));

        for (const Opening& opening : matchup_.openings()) {
            double orders = 0;
            for (const OpeningHand& hand : opening.hands)
                orders += action_for(hand) == Action::split ? hand.orders : 0;
            if (orders == 0) continue;
            for (const Matchup::SplitPart& part : matchup_.parts_of(*opening.split)) {
                SplitHand& hands =
                    splits_
                        .try_emplace({&opening, part.which}, matchup_, *opening.split, part, chart_)
                        .first->second;
                matchup_.follow_split(*opening.split, part, chart_, routes_);
                note_reached(hands.values,
                             chance_ * orders * matchup_.unsplit_odds().chance(opening.node),
                             routes_.stops());
            }
        }
    }

    /// Adds what each code gains on the hands of a row, openings apart. `typical` are all of them
    /// that the row is for, reached or not.
    void score_later_hands(SheetRow row, std::span<const TypicalHand> typical, Scores& scores) {
        for (const Reached& hand : reached_[row.sheet][row.row])
            add_gains(*hand.values, hand.id, hand.stake, hand.orders, 0, scores);
        for (const TypicalHand& hand : typical) {
            add_gains(hand.free ? on_free_stake_ : unsplit_, hand.id, hand.stake,
                      {chance_ * hand.share, 0}, 1, scores);
        }
    }

    /// Adds what the present code of a main row gains on the first two cards.
    void score_openings(std::size_t row, Score& score) {
        const Code code = ChartAccess::column(*chart_.chart, chart_.column)[row];
        for_each_opening_hand([&](const Opening& opening, const OpeningHand& hand) {
            const bool by_pair = holds_pair(hand.at) && pair_row(hand.at.first.value()) == row;
            if (!by_pair && total_row(hand.at.value, hand.at.soft) != row) return;
            const auto add = [&](std::size_t rank, Action action) {
                const OpeningValue value = action == Action::split
                                               ? split_values_.at(&opening)
                                               : matchup_.value_of(hand, action, unsplit_);
                score[rank] += chance_ * hand.orders * value.whole();
            };
            const auto within = [&](Actions legal) {
                return by_pair ? chart_.follow(hand.at, legal, rules())
                               : follow(code, legal, rules()).value();
            };
            if (by_pair || action_for(hand) != Action::split) add(0, action_for(hand));
            add(1, within(by_pair ? hand.legal.without({Action::surrender}) : hand.legal));
            add(2, within(hand.legal.without({Action::surrender, Action::double_})));
        });
    }

    /// Values every split, made or not, with the rows of totals as they are now.
    void value_splits() {
        for (const Opening& opening : matchup_.openings()) {
            if (!opening.split) continue;
            const double hands =
                matchup_.hands_of_split(*opening.split, chart_, unsplit_.play().stake());
            split_values_[&opening] = matchup_.value_of_split(opening.node, hands);
        }
    }

private:
    struct SplitHand {
        SplitHand(const Matchup& matchup, const Split& split, const Matchup::SplitPart& part,
                  ChartView chart)
            : odds(matchup.shoe()), values(*part.play, odds, chart) {
            odds.reset(split.pair, layers_of(split, part.which, matchup.shoe().cards));
            odds.prepare_all();
        }

        HandOdds odds;
        HandValues values;
    };

    struct Reached {
        HandValues* values;
        ClassId id;
        StakeId stake;
        BySecondCard orders;
    };

    const Rules& rules() const { return matchup_.rules(); }
    Action action_for(const OpeningHand& hand) const {
        return chart_.follow(hand.at, hand.legal, rules());
    }

    template <class Visit>
    void for_each_opening_hand(const Visit& visit) const {
        for (const Opening& opening : matchup_.openings()) {
            for (const OpeningHand& hand : opening.hands) visit(opening, hand);
        }
    }

    void note_reached(HandValues& values, double weight, std::span<const Routes::Stop> stops) {
        values.forget();
        for (const Routes::Stop& stop : stops) {
            const SheetRow at =
                ChartAccess::row_for(*chart_.chart, values.play().situation(stop.hand, stop.stake));
            reached_[at.sheet][at.row].push_back(
                {&values, stop.hand, stop.stake, weight * stop.orders});
        }
    }

    void add_gains(HandValues& values, ClassId id, StakeId stake, BySecondCard orders,
                   std::size_t rank, Scores& scores) const {
        const Actions legal = values.play().legal(id, stake);
        if (legal == Actions{Action::stand}) return;
        std::array<double, names<Action>.size()> gains{};
        for (const Action action : legal)
            gains[static_cast<std::size_t>(action)] =
                dot(orders, values.gain_of(id, stake, action));
        for (std::size_t code = 0; code < scores.size(); ++code) {
            scores[code][rank] +=
                gains[static_cast<std::size_t>(*follow(static_cast<Code>(code), legal, rules()))];
        }
    }

    Matchup matchup_;
    double chance_;
    ChartView chart_;
    HandValues unsplit_;
    HandValues on_free_stake_;
    Routes routes_;
    BySheetAndRow<std::vector<Reached>> reached_;
    std::map<std::pair<const Opening*, SplitHands>, SplitHand> splits_;
    std::map<const Opening*, OpeningValue> split_values_;
};

/// Sets a cell to the first of the codes, up to `last`, with the best score. True if it changed.
template <class ScoreOf>
bool choose_code(Code& cell, Code last, const ScoreOf& score_of) {
    const Code before = cell;
    Code best = Code::S;
    Score best_score{};
    for (std::size_t code = 0; code <= static_cast<std::size_t>(last); ++code) {
        cell = static_cast<Code>(code);
        const Score score = score_of(code);
        if (code == 0 || beats(score, best_score)) {
            best = cell;
            best_score = score;
        }
    }
    cell = best;
    return best != before;
}

class ColumnSearch {
public:
    ColumnSearch(const GameModel& model, const TypicalHands& typical, std::span<const UpCards> ups,
                 Strategy& chart)
        : typical_(typical), chart_(chart), column_(column_of(ups[0].cards)) {
        for (const UpCards& up : ups) scorers_.emplace_back(model, up, ChartView{&chart, column_});
    }

    /// One pass over the rows. True if it changed any.
    bool improve() {
        changed_ = false;
        for (ColumnScorer& scorer : scorers_) scorer.count_routes();
        for (int total = 21; total >= 11; --total) improve_total(total_row(total, false));
        for (int total = 21; total >= 12; --total) improve_total(total_row(total, true));
        for (int total = 10; total >= 4; --total) improve_total(total_row(total, false));
        for (ColumnScorer& scorer : scorers_) scorer.value_splits();
        for (std::size_t row = first_pair_row; row < chart_rows; ++row) {
            changed_ |= choose_code(ChartAccess::column(chart_, column_)[row], Code::Rp,
                                    [&](std::size_t /*code*/) { return with_openings(row, {}); });
        }
        return changed_;
    }

private:
    Score with_openings(std::size_t row, Score score) {
        for (ColumnScorer& scorer : scorers_) scorer.score_openings(row, score);
        return score;
    }

    void improve_total(std::size_t row) {
        for (std::size_t sheet = 0; sheet < chart_sheets; ++sheet) {
            if (!ChartAccess::has(chart_, {sheet, row})) continue;
            Scores scores{};
            for (ColumnScorer& scorer : scorers_)
                scorer.score_later_hands({sheet, row}, typical_[sheet][row], scores);
            changed_ |= choose_code(
                ChartAccess::cell(chart_, {sheet, row}, column_), Code::Rs, [&](std::size_t code) {
                    return sheet == main_sheet ? with_openings(row, scores[code]) : scores[code];
                });
        }
    }

    const TypicalHands& typical_;
    Strategy& chart_;
    std::size_t column_;
    std::deque<ColumnScorer> scorers_;
    bool changed_ = false;
};

/// Where every ace counts 11 no hand is soft, so those rows show how their totals are played.
void copy_hard_rows_to_soft(ChartColumn& column) {
    for (int total = 12; total <= 21; ++total)
        column[total_row(total, true)] = column[total_row(total, false)];
}

}  // namespace

}  // namespace detail

Result<Strategy> Strategy::basic(const Rules& rules) {
    using namespace detail;
    if (Status status = check_modelled(rules); !status) return status;
    const auto instruction_set = chosen_instruction_set();
    if (!instruction_set) return instruction_set.status();

    const UnseenCards shoe = UnseenCards::full(rules);
    const GameModel model(rules, shoe, *instruction_set);
    std::map<std::size_t, std::vector<UpCards>> by_column;
    for (const UpCards& up : all_up_cards(shoe, rules.dealer_shows))
        by_column[column_of(up.cards)].push_back(up);

    Strategy chart = blank_chart_for(rules);
    const TypicalHands typical = typical_hands_of(model, chart);
    for (const auto& [column, ups] : by_column) {
        ColumnSearch search(model, typical, ups, chart);
        // Two or three passes settle it. The limit guards against ties that rounding keeps turning.
        constexpr int most_passes = 20;
        int passes = 1;
        while (search.improve() && passes < most_passes) ++passes;
        if (rules.aces == Aces::eleven) copy_hard_rows_to_soft(chart.columns_[column]);
    }
    return without_needless_rows(model, chart, typical);
}

}  // namespace blackjack
