#include "playbook.hpp"

#include <map>
#include <tuple>

#include "../analysis/chart.hpp"
#include "named_indices.hpp"

namespace blackjack::detail {

namespace {

/// A code taken apart, since an index play decides one part: "stand on 16" leaves a surrender be.
struct Parts {
    bool surrenders = false;
    bool splits = false;
    bool doubles = false;
    bool stands = false;

    Parts(Code code, const Rules& rules) {
        const auto with = [&](Action offered) {
            return follow(code, {Action::stand, Action::hit, offered}, rules) == offered;
        };
        surrenders = with(Action::surrender);
        splits = with(Action::split);
        doubles = with(Action::double_);
        stands = with(Action::stand);
    }

    Code code() const {
        if (splits) return surrenders ? Code::Rp : Code::P;
        if (surrenders) return stands ? Code::Rs : Code::Rh;
        if (doubles) return stands ? Code::Ds : Code::Dh;
        return stands ? Code::S : Code::H;
    }

    void set(Action action, bool taken) {
        if (action == Action::surrender) surrenders = taken;
        if (action == Action::double_) doubles = taken;
        if (action == Action::stand) stands = taken;
        if (action == Action::hit) stands = !taken;
    }
};

/// Where a play is, in an order in which pairs come after the totals that they may fall back on.
using Place = std::tuple<std::size_t, std::size_t, Action>;  // Column, row, action.

std::size_t total_row_of_pair(int value, const Rules& rules) {
    const Total total = Total(rules.aces).plus(value).plus(value);
    return total_row(std::min(total.value(), 21), total.soft());
}

Result<Place> place_of(const IndexPlay& play, const Rules& rules) {
    if (Status status = check_range<-Count::limit, Count::limit>("an index", play.index); !status) {
        return status;
    }
    if (play.action == Action::insure) {
        if (play.hand.empty() && play.up.empty()) return Place{0, 0, Action::insure};
        return invalid("an index for insurance holds for every hand: give it no hand and no up");
    }
    if (play.action == Action::decline || !is_known(play.action)) {
        return invalid("an index play cannot be ", to_string(play.action));
    }
    const auto row = parse_row(play.hand);
    if (!row) return row.status();
    const auto column = ChartAccess::parse_column(rules.dealer_shows, play.up);
    if (!column) return invalid("the index play for ", play.hand, ": ", column.message());
    if (play.action == Action::split && *row < first_pair_row) {
        return invalid("an index play cannot split ", play.hand, ", which is not a pair");
    }
    return Place{*column, *row, play.action};
}

/// A play as the playbook holds it.
struct Threshold {
    Action action;
    int index;
    bool below;

    bool taken_at(int count) const { return below ? count < index : count >= index; }

    /// To hit on one side of an index is to stand on the other.
    bool agrees_with(const Threshold& other) const {
        return index == other.index && (action == other.action) == (below == other.below);
    }
};

/// "Hit below" and "stand below" leave unsaid what is done from the index up. For most hands that
/// is the other of the two, but for these it is to double or to split.
std::optional<Action> bolder_play(Action action, const ChartColumn& column, std::size_t row,
                                  const Rules& rules) {
    if (action != Action::hit && action != Action::stand) return std::nullopt;
    const Parts cell(column[row], rules);
    if (cell.splits || cell.stands != (action == Action::stand)) return std::nullopt;
    if (cell.doubles) return Action::double_;
    if (row >= first_pair_row) return row == pair_row(5) ? Action::double_ : Action::split;
    const bool never_stands =
        row <= total_row(11, false) || (row >= first_soft_row && row <= total_row(17, true));
    if (never_stands || (row >= first_soft_row && action == Action::stand)) return Action::double_;
    return std::nullopt;
}

struct Placed {
    Threshold threshold;
    std::size_t play;  // Its number among the indices.
};

/// Marks in `overridden` each play of a named list whose place a later play takes.
Result<std::map<Place, Placed>> place_plays(std::span<const IndexPlay> indices,
                                            const Strategy& chart, const Rules& rules,
                                            std::vector<bool>& overridden) {
    const std::vector<std::string_view> lists = named_list_of_each(indices);
    overridden.resize(indices.size());
    std::map<Place, Placed> places;
    for (std::size_t i = 0; i < indices.size(); ++i) {
        const IndexPlay& play = indices[i];
        const Result<Place> place = place_of(play, rules);
        if (!place) return place.status();
        const std::size_t column = std::get<0>(*place);
        const std::size_t row = std::get<1>(*place);
        Threshold threshold{play.action, play.index, play.below};
        const auto bolder =
            bolder_play(play.action, ChartAccess::column(chart, column), row, rules);
        if (play.below && bolder) threshold = {*bolder, play.index, false};

        const Action part = threshold.action == Action::hit ? Action::stand : threshold.action;
        Placed& held = places.try_emplace({column, row, part}, Placed{threshold, i}).first->second;
        if (held.threshold.agrees_with(threshold)) continue;
        if (lists[held.play].empty()) {
            return invalid(
                "two indices for ", to_string(play.action), play.hand.empty() ? "" : " on ",
                play.hand, play.up.empty() ? "" : " against ", play.up,
                lists[i].empty() ? "" : ": to override a named list, give the play after it");
        }
        overridden[held.play] = true;
        held = {threshold, i};
    }
    return places;
}

}  // namespace

void apply_index_play(ChartColumn& column, std::size_t row, Action action, bool taken,
                      const Rules& rules) {
    for (int value = 1; value <= 10; ++value) {
        Code& cell = column[pair_row(value)];
        Parts pair(cell, rules);
        const std::size_t total = total_row_of_pair(value, rules);
        if (pair_row(value) == row) {
            const bool stays_split = !taken || action == Action::surrender;
            const bool splits = action == Action::split ? taken : pair.splits && stays_split;
            if (pair.splits && !splits) {
                const bool surrenders = pair.surrenders;
                pair = Parts(column[total], rules);
                pair.surrenders |= surrenders;
            }
            pair.splits = splits;
        } else if (total != row || pair.splits) {
            continue;  // A pair that is not split is its total: two fives double as a 10 does.
        }
        pair.set(action, taken);
        cell = pair.code();
    }
    if (row >= first_pair_row) return;
    Parts parts(column[row], rules);
    parts.set(action, taken);
    column[row] = parts.code();
}

Result<Playbook> Playbook::create(const Rules& rules, const Strategy& chart,
                                  std::span<const IndexPlay> indices) {
    if (Status status = ChartAccess::check_fits(chart, rules); !status) return status;
    Playbook book(chart);
    const auto places = place_plays(indices, chart, rules, book.overridden_);
    if (!places) return places.status();

    for (int count = -Count::limit; count <= Count::limit; ++count) {
        const bool turns = std::any_of(places->begin(), places->end(), [&](const auto& entry) {
            return entry.second.threshold.index == count;
        });
        if (turns || book.pages_.empty()) {
            Page& page = book.pages_.emplace_back(Page{chart});
            for (const auto& [place, placed] : *places) {
                const Threshold& play = placed.threshold;
                if (play.action == Action::insure) {
                    page.insures = play.taken_at(count);
                } else {
                    apply_index_play(ChartAccess::column(page.chart, std::get<0>(place)),
                                     std::get<1>(place), play.action, play.taken_at(count), rules);
                }
            }
        }
        book.page_for_[bucket_of(count)] = static_cast<std::uint8_t>(book.pages_.size() - 1);
    }

    const Page& first = book.pages_.front();
    for (const Page& page : book.pages_) {
        book.insurance_varies_ |= page.insures != first.insures;
        for (std::size_t column = 0; column < most_chart_columns; ++column) {
            for (std::size_t row = 0; row < chart_rows; ++row) {
                book.varies_[column][row] |= ChartAccess::column(page.chart, column)[row] !=
                                             ChartAccess::column(first.chart, column)[row];
            }
        }
    }
    return book;
}

Action Playbook::action(std::size_t page, const Round& round) const {
    const Page& open = pages_[page];
    if (open.insures && round.legal_actions().contains(Action::insure)) return Action::insure;
    return open.chart.action(round).value();
}

bool Playbook::depends_on_count(const Round& round) const {
    if (pages() == 1) return false;
    if (round.legal_actions().contains(Action::insure)) return insurance_varies_;
    const Situation at = situation_in_play(round);
    const auto& varies = varies_[column_of(round.dealer().cards())];
    return varies[total_row(at.value, at.soft)] ||
           (holds_pair(at) && varies[pair_row(at.first.value())]);
}

bool Playbook::ever_splits_tens(const Rules& rules) const {
    for (const Page& page : pages_) {
        for (std::size_t column = 0; column < most_chart_columns && rules.max_hands > 1; ++column) {
            if (Parts(ChartAccess::column(page.chart, column)[pair_row(10)], rules).splits)
                return true;
        }
    }
    return false;
}

std::string Playbook::describe() const {
    std::string text;
    for (const Page& page : pages_)
        text.append(page.chart.to_csv()).append(write_value(page.insures));
    for (const std::uint8_t page : page_for_) add_word(text, std::to_string(page));
    return text;
}

}  // namespace blackjack::detail
