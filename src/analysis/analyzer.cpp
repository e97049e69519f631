#include <blackjack/analyzer.hpp>
#include <map>
#include <mutex>

#include "matchup.hpp"

namespace blackjack {

using detail::Matchup;
using detail::UnseenCards;

namespace {

constexpr int most_cards_of_a_value = 1'000'000;

template <class... Parts>
Status unsupported(const Parts&... parts) {
    return Status::refusal(ErrorCode::unsupported, "cannot analyze ", parts...);
}

Status refuse_busted_plus_one() {
    return unsupported(
        "late_natural_takes=busted_plus_one with splits exactly: the loss is not a sum over the "
        "hands; simulate it, or set max_hands=1");
}

Status check_size(const Rules& rules, const UnseenCards& cards) {
    if (!detail::could_run_out(rules, cards)) return {};
    return unsupported("a shoe of ", cards.size(),
                       " cards: it is so small that it could run out during the round");
}

}  // namespace

struct Analyzer::State {
    State(const Rules& game_rules, const UnseenCards& shoe, detail::InstructionSet chosen)
        : rules(game_rules), cards(shoe), instruction_set(chosen), graph(game_rules.aces) {}

    static Result<Analyzer> create(const Rules& rules, const UnseenCards& cards) {
        if (Status status = check_size(rules, cards); !status) return status;
        const auto instruction_set = detail::chosen_instruction_set();
        if (!instruction_set) return instruction_set.status();
        return Analyzer(std::make_shared<State>(rules, cards, *instruction_set));
    }

    Matchup& against(std::span<const Card> up) {
        std::vector<Card> by_value;
        std::pair<int, int> key;
        for (const Card card : up) {
            by_value.push_back(detail::card_of_value(card.value()));
            key = {std::min(key.second, card.value()), std::max(key.second, card.value())};
        }
        return matchups.try_emplace(key, rules, graph, cards, by_value, instruction_set)
            .first->second;
    }

    Result<double> ev_of(const Strategy* strategy) {
        double sum = 0;
        for (const detail::UpCards& up : detail::all_up_cards(cards, rules.dealer_shows)) {
            Matchup& matchup = against(up.cards);
            const detail::ChartColumn* column =
                strategy != nullptr
                    ? &detail::ChartAccess::column(*strategy, detail::column_of(up.cards))
                    : nullptr;
            if (!matchup.splits_are_exact() && matchup.splits(column)) {
                return refuse_busted_plus_one();
            }
            sum += up.chance * (column != nullptr ? matchup.ev_of(*column) : matchup.ev());
        }
        return sum;
    }

    /// The shoe without these cards, if it has them.
    Result<UnseenCards> without(std::span<const Card> up, std::span<const Card> hand) const {
        if (Status status = detail::check_up_cards(up, rules.dealer_shows); !status) return status;
        UnseenCards left = cards;
        for (const auto& shown : {up, hand}) {
            for (const Card card : shown) {
                // "T" stands for any ten-valued card, so only values can run short.
                if (left.of_value(card.value()) == 0) {
                    return detail::invalid("the shoe has too few cards of ",
                                           detail::rank_letter(card), " for that hand and up card");
                }
                left.draw(card);
            }
        }
        return left;
    }

    const Rules rules;
    const UnseenCards cards;
    const detail::InstructionSet instruction_set;
    const detail::HandGraph graph;
    std::mutex mutex;  // Over what follows.
    std::map<std::pair<int, int>, Matchup> matchups;
    std::optional<double> ev;
};

Result<Analyzer> Analyzer::create(const Rules& rules) {
    if (Status status = detail::check_modelled(rules); !status) return status;
    return State::create(rules, UnseenCards::full(rules.decks));
}

Result<Analyzer> Analyzer::create(const Rules& rules, const Shoe& shoe) {
    if (Status status = detail::check_modelled(rules); !status) return status;
    for (const int count : shoe) {
        Status status = detail::check_range<0, most_cards_of_a_value>("each count in shoe", count);
        if (!status) return status;
    }
    if (rules.split_on == SplitOn::rank && rules.max_hands > 1 && shoe[9] > 1) {
        return unsupported(
            "split_on=rank with a shoe of ten counts: they do not say which ranks the tens have");
    }
    return State::create(rules, UnseenCards::of(shoe));
}

const Rules& Analyzer::rules() const { return state_->rules; }

Result<double> Analyzer::ev() const {
    const std::scoped_lock lock(state_->mutex);
    if (state_->ev) return *state_->ev;
    Result<double> found = state_->ev_of(nullptr);
    if (found) state_->ev = *found;
    return found;
}

Result<double> Analyzer::ev_of(const Strategy& strategy) const {
    if (Status status = detail::ChartAccess::check_fits(strategy, rules()); !status) return status;
    const std::scoped_lock lock(state_->mutex);
    return state_->ev_of(&strategy);
}

Result<ActionValues> Analyzer::values(const Hand& given, std::span<const Card> up) const {
    const Hand hand = Hand::of(given.cards(), rules().aces).value();
    if (hand.size() < 2) return detail::invalid("a hand needs at least two cards");
    if (hand.busted()) return detail::invalid("the hand is bust, with ", hand.value());
    const Result<UnseenCards> left = state_->without(up, hand.cards());
    if (!left) return left.status();

    const int others = given.from_split() ? 1 : 0;
    const Card first = hand.cards()[0];
    detail::Situation at =
        detail::situation_of(rules(), first, hand.cards()[1], others + 1,
                             detail::surrender_against(rules(), up.empty() ? 0 : up[0].value()));
    at.cards = static_cast<int>(hand.size());
    const bool ends = (others == 0 && detail::is_natural(rules(), hand)) ||
                      detail::ends_by_itself(rules(), at.cards, hand.value());
    const Actions legal = ends ? Actions{Action::stand} : detail::legal_actions(rules(), at);

    const std::scoped_lock lock(state_->mutex);
    Matchup& matchup = state_->against(up);
    if (legal.contains(Action::split) && !matchup.splits_are_exact()) {
        return refuse_busted_plus_one();
    }
    if (auto found = matchup.values(hand, legal, others, left->matching(first, rules().split_on))) {
        return *found;
    }
    return detail::invalid("no hand is played against those cards: the dealer has a natural");
}

Result<ActionValues> Analyzer::values(std::string_view hand, std::string_view up) const {
    const Result<Hand> held = Hand::parse(hand);
    if (!held) return held.status();
    const auto shown = parse_cards(up);
    return shown ? values(*held, *shown) : shown.status();
}

Result<Action> Analyzer::best(const Hand& hand, std::span<const Card> up) const {
    const Result<ActionValues> found = values(hand, up);
    return found ? Result<Action>(found->best) : found.status();
}

Result<Action> Analyzer::best(std::string_view hand, std::string_view up) const {
    const Result<ActionValues> found = values(hand, up);
    return found ? Result<Action>(found->best) : found.status();
}

Result<DealerOdds> Analyzer::dealer(std::span<const Card> up) const {
    if (const auto left = state_->without(up, {}); !left) return left.status();
    const std::scoped_lock lock(state_->mutex);
    return state_->against(up).dealer_odds();
}

Result<DealerOdds> Analyzer::dealer(std::string_view up) const {
    const auto shown = parse_cards(up);
    return shown ? dealer(*shown) : shown.status();
}

Result<std::array<std::optional<double>, 10>> Analyzer::effects_of_removal() const {
    const Result<double> whole = ev();
    if (!whole) return whole.status();
    std::array<std::optional<double>, 10> effects{};
    for (int value = 1; value <= 10; ++value) {
        UnseenCards cards = state_->cards;
        if (cards.of_value(value) == 0) continue;
        cards.draw(detail::card_of_value(value));
        const Result<Analyzer> reduced = State::create(rules(), cards);
        if (!reduced) return reduced.status();
        effects[detail::slot_of(value)] = reduced->ev().value() - *whole;
    }
    return effects;
}

}  // namespace blackjack
