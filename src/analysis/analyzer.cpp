#include <blackjack/analyzer.hpp>
#include <map>
#include <mutex>

#include "matchup.hpp"
#include "side_bet_price.hpp"
#include "switching.hpp"

namespace blackjack {

using detail::Matchup;
using detail::UnseenCards;
using detail::unsupported;

namespace {

constexpr int most_cards_of_a_value = 1'000'000;

Status check_size(const Rules& rules, const UnseenCards& cards) {
    if (!detail::could_run_out(rules, cards)) return {};
    return unsupported("a shoe of ", cards.size(),
                       " cards: it is so small that it could run out during the round");
}

/// Cards without a suit are read as spades, which would earn a suit's bonus.
Result<Hand> parse_hand(std::string_view text) {
    Result<std::vector<Card>> cards = parse_cards(text);
    if (!cards) return cards.status();
    for (std::size_t i = 0; i < cards->size(); ++i) {
        std::string_view suit = detail::take_word(text);
        const std::optional<Rank> rank = detail::take_rank(suit);
        if (!suit.empty()) continue;
        const Card neighbour = (*cards)[i > 0 ? i - 1 : cards->size() - 1];
        (*cards)[i] = Card(*rank, detail::is_red(neighbour.suit()) ? Suit::spades : Suit::hearts);
    }
    return Hand::of(*cards);
}

}  // namespace

struct Analyzer::State {
    State(std::shared_ptr<const detail::GameModel> game, const UnseenCards& shoe, bool by_value)
        : model(std::move(game)),
          rules(model->rules),
          cards(shoe),
          has_values_only(by_value),
          switching(model, shoe) {}

    static Result<Analyzer> create(const Rules& rules, const UnseenCards& cards, bool by_value) {
        if (Status status = check_size(rules, cards); !status) return status;
        const auto instruction_set = detail::chosen_instruction_set();
        if (!instruction_set) return instruction_set.status();
        return Analyzer(std::make_shared<State>(
            std::make_shared<const detail::GameModel>(rules, cards, *instruction_set), cards,
            by_value));
    }

    /// It lasts until the next call.
    Matchup& against(std::span<const Card> up) {
        std::vector<Card> by_value;
        detail::CardsKey key = 0;
        for (const Card card : up) {
            by_value.push_back(detail::card_of_value(card.value()));
            key += detail::key_of(card.value());
        }
        // Ten are kept of an ordinary game, and fewer where bonuses make many classes of hands.
        constexpr std::size_t classes_kept = 40'000;
        if (!matchups.contains(key) && matchups.size() * model->classes.size() > classes_kept)
            matchups.clear();
        return matchups.try_emplace(key, *model, cards, by_value).first->second;
    }

    Result<double> ev_of(const Strategy* strategy) {
        if (rules.switching) return switching.ev(strategy);
        double sum = 0;
        for (const detail::UpCards& up : detail::all_up_cards(cards, rules.dealer_shows)) {
            // Not kept: the next one then works in the same memory, which is still in the cache.
            const Result<double> found = std::make_unique<Matchup>(*model, cards, up.cards)
                                             ->ev({strategy, detail::column_of(up.cards)});
            if (!found) return found;
            sum += up.chance * *found;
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

    const std::shared_ptr<const detail::GameModel> model;
    const Rules& rules;
    const UnseenCards cards;
    const bool has_values_only;  // The shoe was given as ten counts.
    std::mutex mutex;            // Over what follows.
    std::map<detail::CardsKey, Matchup> matchups;
    detail::SwitchValues switching;
    std::optional<double> ev;
};

Result<Analyzer> Analyzer::create(const Rules& rules) {
    if (Status status = detail::check_modelled(rules); !status) return status;
    return State::create(rules, UnseenCards::full(rules), false);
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
    if (detail::DetailNeeded(rules.bonuses).any()) {
        return unsupported(
            "bonuses on suits or ranks with a shoe of ten counts: they do not say which those are; "
            "use pack");
    }
    return State::create(rules, UnseenCards::of(shoe), true);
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

    const Card first = hand.cards()[0];
    detail::HandInPlay held{hand, detail::HandSetting::dealt({}), 1,
                            left->matching(first, rules().split_on)};
    if (given.from_split()) {
        held.hands = 2;
        held.setting.past = detail::Past::split;
        held.setting.split_ace = first.value() == 1;
    }

    const std::scoped_lock lock(state_->mutex);
    Matchup& matchup = state_->against(up);
    if (matchup.legal_plays(held).contains(Action::split)) {
        if (Status status = matchup.check_split_is_exact(first.value()); !status) return status;
    }
    if (auto found = matchup.values(held)) return *found;
    return detail::invalid("no hand is played against those cards: the dealer has a natural");
}

Result<ActionValues> Analyzer::values(std::string_view hand, std::string_view up) const {
    const Result<Hand> held = parse_hand(hand);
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
        int index = Card(static_cast<Rank>(value), Suit::clubs).index();
        while (cards.of_card(Card::from_index(index)) == 0) ++index;
        cards.draw(Card::from_index(index));
        if (Status status = check_size(rules(), cards); !status) return status;
        // The card's suit is not known, so the classes of hands keep their shares.
        const Result<double> reduced =
            std::make_unique<State>(state_->model, cards, false)->ev_of(nullptr);
        if (!reduced) return reduced.status();
        effects[detail::slot_of(value)] = *reduced - *whole;
    }
    return effects;
}

Result<SideBetPrice> Analyzer::side_bet(std::string_view name, const CardCounts& seen) const {
    Rules offering = rules();
    std::optional<std::size_t> index = offering.side_bets.find(name);
    if (!index) {
        offering.side_bets = {};
        if (Status status = offering.side_bets.add(name); !status) {
            const bool misnamed =
                status.reason() == Reason::unknown_side_bet && !rules().side_bets.empty();
            return misnamed ? detail::no_such_side_bet(rules().side_bets, name) : status;
        }
        if (Status status = offering.validate(); !status) return status;
        index = 0;
    }
    const SideBet& bet = offering.side_bets[*index];
    if (state_->has_values_only && detail::DetailNeeded(bet.pay_table()).any()) {
        return unsupported(
            bet.name().c_str(),
            " with a shoe of ten counts: it goes by suits or ranks; give the cards seen");
    }
    UnseenCards left = state_->cards;
    for (int each = 0; each < Card::count; ++each) {
        const Card shown = Card::from_index(each);
        const Card card = state_->has_values_only ? detail::card_of_value(shown.value()) : shown;
        left.add(card, -seen[shown] * left.depletion);
        if (left.of_card(card) < 0)
            return detail::invalid("seen has more of ", to_string(shown), " than the shoe does");
    }
    return detail::price_of(bet, offering, left);
}

}  // namespace blackjack
