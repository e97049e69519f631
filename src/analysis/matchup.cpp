#include "matchup.hpp"

#include <algorithm>
#include <limits>

namespace blackjack::detail {

namespace {

/// For a seat dealt two tens: the chance of each number of cards left that match them by rank,
/// where they match each other. Tens that are out may have had any rank.
void count_matching_tens(const UnseenCards& cards, int tens_out, double chance,
                         std::map<int, double>& chances) {
    const double tens = cards.of_value(10);
    for (const Rank rank : {Rank::ten, Rank::jack, Rank::queen, Rank::king}) {
        const Card card(rank);
        const int count = cards.of_rank(card);
        if (count <= 0) continue;
        if (tens_out > 0) {
            count_matching_tens(cards.without({&card, 1}), tens_out - 1, chance * count / tens,
                                chances);
        } else if (count > cards.depletion) {
            chances[count - (2 * cards.depletion)] +=
                chance * count / tens * (count - cards.depletion) / (tens - cards.depletion);
        }
    }
}

int tens_among(std::span<const Card> cards) {
    return static_cast<int>(
        std::count_if(cards.begin(), cards.end(), [](Card card) { return card.value() == 10; }));
}

CardsKey key_of_all(std::span<const Card> cards) {
    CardsKey key = 0;
    for (const Card card : cards) key += key_of(card.value());
    return key;
}

void add(OpeningValue& sum, double times, const OpeningValue& value) {
    sum.in_play += times * value.in_play;
    sum.at_peek += times * value.at_peek;
}

}  // namespace

Matchup::Matchup(const GameModel& model, const UnseenCards& cards, std::span<const Card> up,
                 RoundedBet bet)
    : Matchup(model, cards, up, {},
              std::make_shared<DealerResults>(model.rules, model.graph, cards.without(up), up,
                                              model.instruction_set),
              bet) {}

Matchup::Matchup(const Matchup& alone, std::span<const Card> other_seat)
    : Matchup(alone.model_, alone.before_the_deal_, alone.up_, other_seat, alone.dealer_,
              alone.dealt_.bet) {
    // Most of Switch's time would go on splits that are far from right. In every game tried, two
    // more cards out moved what a split loses by at most 9 bets over the shoe's size, or 13 with
    // three doubles. Bonuses could move it by any amount.
    if (!rules().bonuses.empty() || !natural_takes_a_sum()) return;
    const double reach = 20.0 * rules().max_doubles / shoe_.cards.size();
    for (std::size_t slot = 0; slot < card_values; ++slot) {
        never_splits_[slot] = alone.loss_by_split_[slot].value_or(0) > reach;
    }
}

Matchup::Matchup(const GameModel& model, const UnseenCards& cards, std::span<const Card> up,
                 std::span<const Card> other_seat, std::shared_ptr<DealerResults> dealer,
                 RoundedBet bet)
    : model_(model),
      before_the_deal_(cards),
      up_(up.begin(), up.end()),
      dealer_(std::move(dealer)),
      shoe_{model.graph, *dealer_, cards.without(up).without(other_seat), key_of_all(other_seat)},
      dealt_(HandSetting::dealt(bet)),
      unsplit_rules_(model.rules, model.classes, up_value(), dealt_),
      unsplit_odds_(shoe_),
      best_(unsplit_rules_, unsplit_odds_) {
    list_openings(tens_among(up) + tens_among(other_seat));
}

void Matchup::list_openings(int tens_out) {
    for (int first = 1; first <= 10; ++first) {
        const Card card = card_of_value(first);
        for (int second = 1; second < first; ++second)
            add_opening(card, card_of_value(second), 2, 0);
        if (first < 10 || rules().split_on == SplitOn::value) {
            add_opening(card, card, 1, shoe_.cards.of_value(first) - (2 * shoe_.cards.depletion));
            continue;
        }
        std::map<int, double> chances;
        count_matching_tens(before_the_deal_, tens_out, 1, chances);
        if (model_.classes.tell_tens_apart()) {
            add_opening(card, card, 1, chances.empty() ? 0 : chances.rbegin()->first);
            continue;
        }
        double unmatched = 1;
        for (const auto& [matching, chance] : chances) {
            add_opening(card, card, chance, matching);
            unmatched -= chance;
        }
        add_opening(card, Card(Rank::king), unmatched, 0);
    }
}

void Matchup::add_opening(Card first, Card second, double orders, int matching) {
    Opening opening{.node = model_.graph.find(std::array{first, second}), .hands = {}};
    if (opening.node == HandGraph::bust || matching < 0) return;
    model_.classes.for_each_of(opening.node, [&](ClassId id) {
        if (model_.classes[id].share == 0) return;
        Situation at = unsplit_rules_.situation(id, 0);
        if (!model_.classes.tell_tens_apart()) {
            at.first = first;
            at.second = second;
        }
        const Actions legal = detail::legal_plays(rules(), unsplit_rules_.final_hand(id, 0), at);
        if (legal.contains(Action::split)) opening.split = split_of(at, matching);
        opening.hands.push_back({id, orders * model_.classes[id].share, at, legal});
    });
    openings_.push_back(std::move(opening));
}

Split Matchup::split_of(Situation at, int matching) const {
    Split split{.pair = at.first.value(),
                .matching = matching,
                .free = price_of(Action::split, rules(), at).free > 0};
    at.funds = max_money;
    for (++at.hands; obstacle_to(Action::split, rules(), at) == Reason::none; ++at.hands)
        ++split.most_hands;
    return split;
}

// Two aces that each count 11, which are in no graph of unbusted hands.
double Matchup::busted_openings() const {
    if (rules().aces != Aces::eleven) return 0;
    const UnseenCards& cards = shoe_.cards;
    const double aces = cards.of_value(1);
    return -aces / cards.size() * (aces - cards.depletion) / (cards.size() - cards.depletion);
}

const HandOdds& Matchup::unsplit_odds() {
    unsplit_odds_.prepare_all();
    return unsplit_odds_;
}

// ---- Splits ----

Matchup::SplitPlay& Matchup::split_play(bool aces, const Stake& stake) {
    const HandSetting setting{.past = Past::split,
                              .split_ace = aces,
                              .stake = stake,
                              .bet = dealt_.bet,
                              .one_of_several = true};
    return split_plays_.try_emplace({aces, stake.own, stake.free}, *this, setting).first->second;
}

std::vector<Matchup::SplitPart> Matchup::parts_of(const Split& split, const Stake& first) {
    const Stake later = split.free ? Stake{.free = dealt_.stake.own} : dealt_.stake;
    const HandRules* const of_first = &split_rules(split.pair == 1, first);
    const HandRules* const of_later = &split_rules(split.pair == 1, later);
    if (of_first == of_later) return {{SplitHands::all, of_first}};
    return {{SplitHands::first, of_first}, {SplitHands::later, of_later}};
}

void Matchup::follow_split(const Split& split, const SplitPart& part, ChartView chart,
                           Routes& routes) {
    const HandRules& play = *part.play;
    HandValues& best = split_play(split.pair == 1, play.stake()).best;
    const auto choose = [&](ClassId id, StakeId stake) {
        if (!chart) return best.action(id, stake);
        return chart.follow_total(play.situation(id, stake), play.legal(id, stake), rules());
    };
    routes.clear();
    // No second card busts: only two aces that count 11 could, and those are bust before a split.
    for (int second = 1; second <= 10; ++second) {
        const HandId node =
            model_.graph.find(std::array{card_of_value(split.pair), card_of_value(second)});
        const BySecondCard orders = second == split.pair ? BySecondCard{0, 1} : BySecondCard{1, 0};
        model_.classes.for_each_of(node, [&](ClassId id) {
            routes.start(id, model_.classes[id].share * orders, choose(id, 0));
        });
    }
    routes.follow(play, choose);
}

double Matchup::hands_of_split(const Split& split, ChartView chart, const Stake& first) {
    if (!split_odds_) split_odds_.emplace(shoe_);
    double sum = 0;
    for (const SplitPart& part : parts_of(split, first)) {
        follow_split(split, part, chart, routes_);
        split_odds_->reset(split.pair, layers_of(split, part.which, shoe_.cards));
        sum += routes_.value(*part.play, *split_odds_);
    }
    return sum;
}

OpeningValue Matchup::value_of_split(HandId pair, double hands) {
    const double natural = unsplit_odds_.with_natural(pair);
    const double in_play = unsplit_odds_.chance(pair) * hands;
    if (peeks())
        return {in_play, natural * unsplit_rules_.net_against_natural(
                                       {.value = model_.graph[pair].total.value()})};
    return {in_play + (natural * split_rules(false, dealt_.stake).net_apart_from_hands()), 0};
}

bool Matchup::natural_takes_a_sum() const {
    return peeks() || !natural_is_possible(rules(), up_value()) ||
           rules().late_natural_takes != LateNaturalTakes::busted_plus_one;
}

Status Matchup::check_split_is_exact(int pair) const {
    if (!natural_takes_a_sum()) {
        return unsupported(
            "late_natural_takes=busted_plus_one with splits exactly: the loss is not a sum over "
            "the hands; simulate it, or set max_hands=1");
    }
    const HandClasses& classes = model_.classes;
    bool depends_on_detail =
        classes.are_detailed() && pair == 10 && rules().split_on == SplitOn::rank;
    classes.for_each_of(
        model_.graph.find(std::array{card_of_value(pair), card_of_value(pair)}), [&](ClassId id) {
            depends_on_detail |=
                classes[id].share > 0 && classes[id].final_hand(Past::dealt).bonus != no_line;
        });
    if (!depends_on_detail) return {};
    return unsupported("bonuses with a split of ", rank_letter(card_of_value(pair)),
                       " exactly: suits or ranks decide whether that pair splits; simulate it, or "
                       "set max_hands=1");
}

// ---- Openings ----

OpeningValue Matchup::value_of(const OpeningHand& opening, Action action,
                               HandValues& values) const {
    const double in_play = values.value_of(opening.hand, action);
    if (!peeks()) return {in_play, 0};
    FinalHand hand = values.play().final_hand(opening.hand, 0);
    if (action == Action::surrender) hand.surrendered = opening.at.surrender;
    return {in_play, unsplit_odds_.with_natural(model_.classes[opening.hand].node) *
                         values.play().net_against_natural(hand)};
}

OpeningValue Matchup::best_short_of_a_split(const OpeningHand& opening, HandValues& values) const {
    Actions legal = opening.legal.without({Action::split});
    // A hand that will end by itself is still asked about early surrender.
    if (opening.at.surrender == Surrender::early && peeks() &&
        offer_to(Question::early_surrender, rules(), values.play().final_hand(opening.hand, 0),
                 opening.at)) {
        legal = legal.with({Action::surrender});
    }
    OpeningValue best{.in_play = -std::numeric_limits<double>::infinity()};
    for (const Action action : legal) {
        const OpeningValue value = value_of(opening, action, values);
        if (value.whole() > best.whole()) best = value;
    }
    return best;
}

OpeningValue Matchup::value_of(const Opening& opening, ChartView chart, HandValues& values,
                               Status& exact) {
    OpeningValue rest;     // Of the hands that cannot split, or that the chart does not.
    OpeningValue unsplit;  // Of the others, if they do not.
    double splitting = 0;
    for (const OpeningHand& hand : opening.hands) {
        const Action action = chart ? chart.follow(hand.at, hand.legal, rules()) : Action::split;
        const bool may_split = action == Action::split && hand.legal.contains(Action::split);
        if (may_split) splitting += hand.orders;
        if (!chart) {
            add(may_split ? unsplit : rest, hand.orders, best_short_of_a_split(hand, values));
        } else if (!may_split) {
            add(rest, hand.orders, value_of(hand, action, values));
        }
    }
    if (splitting == 0) return rest;
    const std::size_t pair = slot_of(opening.split->pair);
    if (!chart && never_splits_[pair]) {
        add(rest, 1, unsplit);
        return rest;
    }

    OpeningValue split;
    add(split, splitting,
        value_of_split(opening.node, hands_of_split(*opening.split, chart, dealt_.stake)));
    const bool splits = chart || split.whole() > unsplit.whole();
    if (const double chance = splitting * unsplit_odds_.chance(opening.node);
        !chart && chance > 0) {
        const double loss = (unsplit.whole() - split.whole()) / chance;
        loss_by_split_[pair] = std::min(loss, loss_by_split_[pair].value_or(loss));
    }
    // What busted_plus_one gets wrong is not small, so it could be why a split is not made.
    if (exact && (splits || !natural_takes_a_sum())) {
        exact = check_split_is_exact(opening.split->pair);
    }
    add(rest, 1, splits ? split : unsplit);
    return rest;
}

Result<double> Matchup::ev(ChartView chart) {
    HandValues by_chart(unsplit_rules_, unsplit_odds(), chart);
    Status exact;
    double sum = busted_openings();
    for (const Opening& opening : openings_)
        sum += value_of(opening, chart, chart ? by_chart : best_, exact).whole();
    if (!exact) return exact;
    return sum;
}

std::vector<OpeningValue> Matchup::opening_values(ChartView chart, Status& exact) {
    HandValues by_chart(unsplit_rules_, unsplit_odds(), chart);
    std::vector<OpeningValue> values(
        model_.graph.find(std::array{card_of_value(10), card_of_value(10)}) + 1U);
    const auto add_given_its_cards = [&](HandId to, const Opening& opening, HandValues& play) {
        const Hand& cards = model_.classes[opening.hands[0].hand].cards;
        const double orders = cards.cards()[0].value() == cards.cards()[1].value() ? 1 : 2;
        add(values[to], 1 / (orders * unsplit_odds_.chance(opening.node)),
            value_of(opening, chart, play, exact));
    };
    for (const Opening& opening : openings_) {
        if (unsplit_odds_.chance(opening.node) == 0 || opening.hands.empty()) continue;
        add_given_its_cards(opening.node, opening, chart ? by_chart : best_);
        if (opening.hands[0].at.value != 21) continue;

        HandSetting setting = dealt_;
        setting.past = Past::switched;
        const HandRules play(rules(), model_.classes, up_value(), setting);
        HandValues of_switched(play, unsplit_odds_, chart);
        Opening switched = opening;
        for (OpeningHand& hand : switched.hands) hand.legal = play.legal(hand.hand, 0);
        add_given_its_cards(HandGraph::empty, switched, of_switched);
    }
    return values;
}

// ---- One hand ----

Situation Matchup::situation(const HandInPlay& held) const {
    Situation at = situation_of(rules(), held.hand, held.hands, up_value());
    held.setting.stake.put_in(at);
    at.bet = dealt_.stake.own;
    at.funds = held.setting.funds;
    return at;
}

Actions Matchup::legal_plays(const HandInPlay& held) const {
    const HandClass& hand = model_.classes[model_.classes.find(model_.graph, held.hand.cards())];
    const Past past = held.setting.stake.doubles > 0 ? Past::doubled : held.setting.past;
    return detail::legal_plays(rules(), hand.final_hand(past), situation(held));
}

std::optional<ActionValues> Matchup::values(const HandInPlay& held) {
    const ClassId id = model_.classes.find(model_.graph, held.hand.cards());
    const HandId node = model_.classes[id].node;
    const double given =
        peeks() ? unsplit_odds().without_natural(node) : unsplit_odds().chance(node);
    if (given <= tie * unsplit_odds_.with_natural(node)) return std::nullopt;

    const HandRules play(rules(), model_.classes, up_value(), held.setting);
    HandValues best(play, unsplit_odds_);
    ActionValues found;
    for (const Action action : legal_plays(held)) {
        double value = 0;
        if (action == Action::split) {
            const Split split = split_of(situation(held), held.matching);
            value = value_of_split(node, hands_of_split(split, {}, held.setting.stake)).in_play;
        } else {
            value = best.value_of(id, action);
        }
        found.values[action] = value / given;
        if (found.values[action] > found.values[found.best] + tie) found.best = action;
    }
    return found;
}

OpeningValue Matchup::before_peek(const HandInPlay& held) {
    const std::optional<ActionValues> found = values(held);
    const ClassId id = model_.classes.find(model_.graph, held.hand.cards());
    const HandId node = model_.classes[id].node;
    const double natural =
        peeks() ? unsplit_odds_.with_natural(node) / unsplit_odds_.chance(node) : 0;
    return {found ? (1 - natural) * found->values.at(found->best) : 0,
            natural * unsplit_rules_.net_against_natural(unsplit_rules_.final_hand(id, 0))};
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
