#include <blackjack/strategy.hpp>

#include "chart.hpp"

namespace blackjack {

namespace detail {

namespace {

constexpr std::string_view value_labels = "23456789TA";

void add_totals(std::vector<std::string>& labels, int highest_hard) {
    for (int total = 4; total <= highest_hard; ++total) {
        labels.push_back("hard " + std::to_string(total));
    }
    for (int total = 12; total <= 21; ++total) labels.push_back("soft " + std::to_string(total));
}

std::vector<std::string> column_labels(int dealer_shows) {
    std::vector<std::string> labels;
    if (dealer_shows == 0) labels.emplace_back("any");
    if (dealer_shows == 2) add_totals(labels, 20);
    if (dealer_shows == 1) {
        for (const char label : value_labels) labels.emplace_back(1, label);
    }
    return labels;
}

}  // namespace

Result<std::size_t> parse_row(std::string_view label) {
    std::string_view rest = label;
    const std::string_view kind = take_word(rest);
    const std::string_view which = take_word(rest);
    if (take_word(rest).empty()) {
        const bool soft = equal_ignoring_case(kind, "soft");
        const int total = parse_integer<int>(which).value_or(0);
        if ((soft || equal_ignoring_case(kind, "hard")) && total >= (soft ? 12 : 4) &&
            total <= 21) {
            return total_row(total, soft);
        }
        const Result<Card> card = Card::parse(which);
        if (equal_ignoring_case(kind, "pair") && card) return pair_row(card->value());
    }
    return invalid(Quoted{label},
                   " is not a row: they are hard 4 to 21, soft 12 to 21 and pair 2 to pair A");
}

Status check_up_cards(std::span<const Card> up, int dealer_shows) {
    if (up.size() == static_cast<std::size_t>(dealer_shows)) return {};
    return invalid("up must be ", dealer_shows, dealer_shows == 1 ? " card" : " cards",
                   ", as dealer_shows says, not ", up.size());
}

Result<std::size_t> ChartAccess::parse_column(int dealer_shows, std::string_view up) {
    if (dealer_shows != 1) {
        const std::vector<std::string> labels = column_labels(dealer_shows);
        for (std::size_t i = 0; i < labels.size(); ++i) {
            if (equal_ignoring_case(up, labels[i])) return i;
        }
    }
    const auto cards = parse_cards(up);
    if (!cards) return cards.status();
    if (Status status = check_up_cards(*cards, dealer_shows); !status) return status;
    return column_of(*cards);
}

Status ChartAccess::check_fits(const Strategy& strategy, const Rules& rules) {
    if (strategy.dealer_shows() == rules.dealer_shows) return {};
    return invalid("the chart is for dealer_shows=", strategy.dealer_shows(),
                   ", but the rules say dealer_shows=", rules.dealer_shows);
}

}  // namespace detail

Result<Strategy> Strategy::create(int dealer_shows) {
    if (Status status = detail::check_range<0, 2>("dealer_shows", dealer_shows); !status) {
        return status;
    }
    return Strategy(dealer_shows);
}

std::vector<std::string> Strategy::rows() {
    std::vector<std::string> labels;
    detail::add_totals(labels, 21);
    for (const char label : detail::value_labels) labels.push_back(std::string("pair ") + label);
    return labels;
}

std::vector<std::string> Strategy::columns() const { return detail::column_labels(dealer_shows_); }

Result<Code> Strategy::cell(std::string_view row, std::string_view up) const {
    const auto line = detail::parse_row(row);
    if (!line) return line.status();
    const auto column = detail::ChartAccess::parse_column(dealer_shows_, up);
    if (!column) return column.status();
    return columns_[*column][*line];
}

Status Strategy::set_cell(std::string_view row, std::string_view up, Code code) {
    if (const Result<Code> old = cell(row, up); !old) return old.status();
    const std::size_t line = *detail::parse_row(row);
    if (!detail::is_known(code)) return detail::invalid("there is no such code");
    if (code >= Code::P && line < detail::first_pair_row) {
        return detail::invalid(to_string(code), " splits, but ", detail::Quoted{row},
                               " is not a pair");
    }
    columns_[*detail::ChartAccess::parse_column(dealer_shows_, up)][line] = code;
    return {};
}

Result<Action> Strategy::action(const Round& round) const {
    const Rules& rules = round.rules();
    if (Status status = detail::ChartAccess::check_fits(*this, rules); !status) return status;
    const Actions legal = round.legal_actions();
    if (legal.empty()) return detail::illegal("no decision is at hand");
    const Question question = *round.question();
    if (question != Question::play && question != Question::early_surrender) return Action::decline;

    const detail::Situation at = detail::situation_in_play(round);
    const detail::ChartColumn& column = columns_[detail::column_of(round.dealer().cards())];
    if (question == Question::play) return detail::follow(column, at, legal, rules);
    // A hand that will stand by itself is never played by its row, so it is not given up by it.
    const bool surrenders =
        !detail::ends_by_itself(rules, at.cards, at.value) &&
        detail::follow(column, at, detail::legal_actions(rules, at), rules) == Action::surrender;
    return surrenders ? Action::surrender : Action::decline;
}

std::string Strategy::to_csv() const {
    const std::vector<std::string> heads = columns();
    std::string text = "hand";
    for (const std::string& head : heads) text.append(",").append(head);
    std::size_t line = 0;
    for (const std::string& label : rows()) {
        text.append("\n").append(label);
        for (std::size_t column = 0; column < heads.size(); ++column) {
            text.append(",").append(to_string(columns_[column][line]));
        }
        ++line;
    }
    return text + '\n';
}

}  // namespace blackjack
