#include "enumeration.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <utility>

namespace blackjack::testing {

namespace {

constexpr std::size_t ranks = 13;

Card card_at(std::size_t rank) { return Card(static_cast<Rank>(rank + 1)); }

void must(const Status& status) {
    if (!status) throw std::logic_error(std::string(status.message()));
}

std::string ranks_of(std::span<const Card> cards) {
    std::string text;
    for (const Card card : cards) text += static_cast<char>(card.rank());
    std::sort(text.begin(), text.end());
    return text;
}

/// Calls `visit(cards, natural, weight)` for each way that the dealer's face-down cards can be.
template <class Visit>
void for_each_hole(const Position& at, const Visit& visit) {
    const auto extend = [&](const auto& self, const Hand& dealer, Pile left, double weight) {
        const auto down = dealer.cards().subspan(at.round.dealer().size());
        if (static_cast<int>(down.size()) == at.round.face_down()) {
            if (!at.peek || down.empty() || *at.peek == dealer.natural()) {
                visit(down, dealer.natural(), weight);
            }
            return;
        }
        for (std::size_t rank = 0; rank < ranks; ++rank) {
            const int count = left.counts[rank];
            if (count == 0) continue;
            Hand longer = dealer;
            must(longer.add(card_at(rank)));
            left.add(card_at(rank), -1);
            self(self, longer, left, weight * count);
            left.add(card_at(rank), 1);
        }
    };
    extend(extend, at.round.dealer(), at.unseen, 1);
}

bool dealer_is_playing(const Round& round) {
    return round.waiting() == Waiting::card && !round.turn() &&
           round.players()[0].hands()[0].hand.size() >= 2 &&
           static_cast<int>(round.dealer().size()) >= round.rules().dealer_shows;
}

}  // namespace

Pile Pile::of(const Shoe& shoe) {
    Pile pile;
    std::copy(shoe.begin(), shoe.end(), pile.counts.begin());
    return pile;
}

Pile Pile::full(int decks) {
    Pile pile{.infinite = decks == 0};
    pile.counts.fill(4 * std::max(decks, 1));
    return pile;
}

int Pile::size() const { return std::accumulate(counts.begin(), counts.end(), 0); }

void Pile::add(Card card, int copies) {
    if (!infinite) counts[static_cast<std::size_t>(card.rank()) - 1] += copies;
}

void Pile::merge_tens() {
    for (std::size_t rank = 10; rank < ranks; ++rank) counts[9] += std::exchange(counts[rank], 0);
}

Position Position::before_the_deal(const Rules& rules, const Pile& shoe) {
    Rules unlimited = rules;
    unlimited.min_bet = Rules().min_bet;
    unlimited.max_bet = Rules().max_bet;
    Position at{Round::create(unlimited).value(), shoe};
    must(at.round.deal({Money{2} * rules.natural_pays.stake}));
    return at;
}

std::optional<Position> Position::holding(const Rules& rules, const Pile& shoe,
                                          std::span<const Card> hand, std::span<const Card> up) {
    Position at = before_the_deal(rules, shoe);
    Round& round = at.round;
    while (!round.over()) {
        if (round.waiting() == Waiting::peek) {
            at.peek = false;
            must(round.peek(false));
        } else if (round.waiting() == Waiting::card) {
            std::span<const Card>& cards = round.turn() ? hand : up;
            if (cards.empty()) return std::nullopt;
            at.give(cards.front());
            cards = cards.subspan(1);
        } else if (round.legal_actions().contains(Action::decline)) {
            must(round.act(Action::decline));
        } else if (!hand.empty()) {
            must(round.act(Action::hit));
        } else {
            bool possible = false;
            for_each_hole(
                at, [&](auto /*cards*/, bool /*natural*/, double /*weight*/) { possible = true; });
            return possible ? std::optional(at) : std::nullopt;
        }
    }
    return std::nullopt;
}

void Position::give(Card card) {
    unseen.add(card, -1);
    must(round.give(card));
}

Enumeration::Enumeration(const Position& start, const Play& play)
    : start_(start), play_(play), turn_(start.round.turn().value()), shoe_(start.unseen) {
    const Hand& hand = player(start.round).hands()[static_cast<std::size_t>(turn_.hand)].hand;
    for (const Card card : hand.cards()) shoe_.add(card, 1);
    for (const Card card : start.round.dealer().cards()) shoe_.add(card, 1);
    shoe_.merge_tens();
    if (start.round.rules().split_on == SplitOn::value) start_.unseen.merge_tens();
}

std::map<Action, double> Enumeration::values() {
    std::map<Action, double> values;
    for (const Action action : start_.round.legal_actions()) {
        values[action] = value_after(start_, action);
    }
    return values;
}

double Enumeration::value_of(const Position& at) {
    if (!at.unseen.infinite && at.unseen.size() < at.round.face_down()) throw RanOut();
    if (at.round.over()) return net_of(at.round);
    std::string key = key_of(at);
    if (const auto found = known_.find(key); found != known_.end()) return found->second;
    if (known_.size() >= play_.most_positions) throw TooManyPositions();
    const Waiting waiting = at.round.waiting();
    const double value = waiting == Waiting::card   ? value_of_card(at)
                         : waiting == Waiting::peek ? value_of_peek(at)
                                                    : value_of_decision(at);
    return known_[std::move(key)] = value;
}

double Enumeration::value_after(Position at, Action action) {
    must(at.round.act(action));
    if (dealer_is_playing(at.round)) at.unseen.merge_tens();
    return value_of(at);
}

double Enumeration::value_of_card(const Position& at) {
    const bool turns_over = !at.round.turn() && at.round.face_down() > 0;
    Chances weights{};
    for_each_hole(at, [&](std::span<const Card> down, bool /*natural*/, double weight) {
        Pile source = turns_over ? Pile() : at.unseen;
        if (turns_over) {
            source.add(down.front(), 1);
        } else {
            for (const Card card : down) source.add(card, -1);
        }
        for (std::size_t rank = 0; rank < ranks; ++rank) {
            weights[rank] += weight * source.counts[rank];
        }
    });
    const double all = std::accumulate(weights.begin(), weights.end(), 0.0);
    if (all == 0) throw RanOut();
    double sum = 0;
    for (std::size_t rank = 0; rank < ranks; ++rank) {
        if (weights[rank] == 0) continue;
        Position next = at;
        next.give(card_at(rank));
        sum += weights[rank] * value_of(next);
    }
    return sum / all;
}

double Enumeration::value_of_peek(const Position& at) {
    std::map<bool, double> weights;
    for_each_hole(at,
                  [&](auto /*cards*/, bool natural, double weight) { weights[natural] += weight; });
    double sum = 0;
    double all = 0;
    for (const auto& [natural, weight] : weights) {
        Position next = at;
        next.peek = natural;
        must(next.round.peek(natural));
        sum += weight * value_of(next);
        all += weight;
    }
    return sum / all;
}

double Enumeration::value_of_decision(const Position& at) {
    const Actions legal = at.round.legal_actions();
    const Turn turn = at.round.turn().value();
    const int splits =
        static_cast<int>(player(at.round).hands().size() - player(start_.round).hands().size());
    if (turn.seat != turn_.seat || turn.hand > turn_.hand + splits) {
        return value_after(at, legal.front());
    }
    if (play_.chart != nullptr) return value_after(at, play_.chart->action(at.round).value());
    if (splits > 0 && !play_.tries_everything) {
        return value_after(at, legal.contains(Action::split) ? Action::split : as_if_unsplit(at));
    }
    double best = value_after(at, legal.front());
    for (const Action action : legal) {
        if (action == Action::insure && !play_.may_insure) continue;
        best = std::max(best, value_after(at, action));
    }
    return best;
}

Action Enumeration::as_if_unsplit(const Position& at) {
    const auto by_value = [](std::span<const Card> given) {
        std::vector<Card> cards;
        for (const Card card : given) cards.emplace_back(static_cast<Rank>(card.value()));
        return cards;
    };
    const auto index = static_cast<std::size_t>(at.round.turn()->hand);
    const std::vector<Card> hand = by_value(player(at.round).hands()[index].hand.cards());
    const std::vector<Card> up = by_value(at.round.dealer().cards());
    const auto [entry, is_new] = unsplit_values_.try_emplace(ranks_of(hand) + '/' + ranks_of(up));
    if (is_new) {
        Rules no_splits = at.round.rules();
        no_splits.max_hands = 1;
        if (const auto unsplit = Position::holding(no_splits, shoe_, hand, up)) {
            entry->second = Enumeration(*unsplit).values();
        }
    }
    Action best = Action::stand;
    for (const auto& [action, value] : entry->second) {
        constexpr double rounding = 1e-13;
        if (at.round.legal_actions().contains(action) &&
            value > entry->second.at(best) + rounding) {
            best = action;
        }
    }
    return best;
}

double Enumeration::net_of(const Round& round) const {
    const Money insured = player(start_.round).insurance();
    const Money net = player(round).net() - (round.dealer_has_natural() ? 2 * insured : -insured);
    return static_cast<double>(net) / static_cast<double>(player(round).bet());
}

// Positions with one key have one future. Of a hand that is over, only its result counts.
std::string Enumeration::key_of(const Position& at) const {
    const Round& round = at.round;
    const Turn turn = round.turn().value_or(Turn{-1, 0});
    const bool dealers_turn = dealer_is_playing(round);
    std::string key;
    const auto add = [&](auto... parts) { (key.push_back(static_cast<char>(parts)), ...); };
    for (const int count : at.unseen.counts) add(count);
    add(round.waiting(), round.legal_actions().bits(), turn.seat, turn.hand, at.peek.has_value(),
        at.peek.value_or(false), round.face_down(), player(round).insurance() > 0);
    const Hand& dealer = round.dealer();
    add(dealer.value(), dealer.soft(), std::min<std::size_t>(dealer.size(), 3));
    if (!dealers_turn) key += ranks_of(dealer.cards());

    std::string results;
    int index = 0;
    for (const PlayerHand& held : player(round).hands()) {
        const Hand& hand = held.hand;
        if (dealers_turn || (turn.seat == turn_.seat && index++ < turn.hand)) {
            const int charlie = round.rules().charlie;
            const bool long_hand = charlie > 0 && static_cast<int>(hand.size()) >= charlie;
            const int total = play_.tries_everything ? 0 : hand.value();
            const int result = hand.busted()      ? 22
                               : held.surrendered ? 23
                               : hand.natural()   ? 24
                               : long_hand        ? 25
                                                  : total;
            results += static_cast<char>(result + (held.doubled ? 32 : 0));
        } else {
            add('/', held.doubled, held.surrendered, hand.size() > 0 ? hand.cards()[0].index() : 0);
            key += ranks_of(hand.cards());
        }
    }
    std::sort(results.begin(), results.end());
    return key + '|' + results;
}

const Player& Enumeration::player(const Round& round) const {
    return round.players()[static_cast<std::size_t>(turn_.seat)];
}

int cases(int usual) {
    const char* const scale = std::getenv("BLACKJACK_TEST_SCALE");
    return scale == nullptr ? usual : usual * std::stoi(scale);
}

}  // namespace blackjack::testing
