#include <algorithm>
#include <blackjack/analyzer.hpp>

#include "matchup.hpp"

namespace blackjack {

namespace detail {

namespace {

int low_total(const Hand& hand) { return hand.value() - (hand.soft() ? 10 : 0); }

/// Works out one piece of advice, and notes where it has to approximate.
class Adviser {
public:
    explicit Adviser(const Game& game)
        : game_(game),
          round_(game.round()),
          rules_(game.rules()),
          turn_(game.turn().value()),
          player_(round_.players()[static_cast<std::size_t>(turn_.seat)]),
          hand_(game.hand()),
          at_(situation_in_play(round_)),
          in_play_(legal_in_play()) {}

    Advice advise(InstructionSet instruction_set) {
        const UnseenCards unseen = unseen_cards();
        note_what_is_left_out(unseen);
        const HandGraph graph(rules_.aces);
        // Discards come back a few at a time until the hand can be finished from the cards.
        for (int eighths = 0;; ++eighths) {
            const UnseenCards cards = with_discards(unseen, eighths);
            if (cards.depletion != 0 && cards.points(rules_.aces) <= points_needed(cards)) continue;
            if (eighths > 0) approximate(run_out_note);
            if (value_actions(graph, cards, unseen, instruction_set)) return advice_;
        }
    }

private:
    static constexpr std::string_view run_out_note =
        "the shoe could run out during this round, so discards may come back into play";

    void approximate(std::string_view why) {
        if (advice_.note.find(why) != std::string::npos) return;
        advice_.note.append(advice_.exact ? "" : "; ").append(why);
        advice_.exact = false;
    }

    bool covers(Money stake) const { return player_.bankroll().value_or(stake) >= stake; }

    /// What the hand may do in its turn, once the seat has staked this much more on insurance.
    Actions legal_in_play(Money insurance = 0) const {
        const bool ends = round_.is_natural(hand_) || ends_by_itself(rules_, at_.cards, at_.value);
        Situation at = at_;
        at.funds -= insurance;
        return ends ? Actions{Action::stand} : legal_actions(rules_, at);
    }

    /// The stake of the insurance that is offered now or after an early surrender, or else 0.
    Money insurance_to_come() const {
        const Money stake = insurance_stake(player_.bet());
        const bool offered = round_.legal_actions().contains(Action::decline) &&
                             insurance_is_offered(rules_, round_.dealer().cards()[0].value());
        return offered && covers(stake) ? stake : 0;
    }

    UnseenCards unseen_cards() {
        UnseenCards cards = UnseenCards::full(rules_.decks);
        for (const Card card : game_.seen().cards()) {
            if (cards.of_value(card.value()) > 0) {
                cards.draw(card);
            } else {
                approximate("the stacked deck has shown more cards than the rules' decks hold");
            }
        }
        return cards;
    }

    UnseenCards with_discards(UnseenCards cards, int eighths) const {
        const UnseenCards full = UnseenCards::full(rules_.decks);
        UnseenCards discards = full;
        for (const Event event : game_.events()) {
            if (event.card && event.kind != EventKind::move) discards.draw(*event.card);
        }
        for (int rank = 1; rank <= 13; ++rank) {
            const Card card(static_cast<Rank>(rank));
            const int out = std::max(0, discards.of_rank(card) - cards.of_rank(card));
            // Past the last of the discards, which only a crowded table reaches, add new cards.
            cards.add(card, eighths <= 8 ? ((out * eighths) + 7) / 8 : out + eighths - 8);
        }
        return cards;
    }

    /// The most points that this hand and the dealer can draw and still need another card.
    int points_needed(const UnseenCards& cards) const {
        const PointLimits limits(rules_, cards);
        const int hands = in_play_.contains(Action::split) ? rules_.max_hands - at_.hands + 1 : 1;
        const int shown = low_total(round_.dealer());
        const int to_come = 2 - static_cast<int>(round_.dealer().size());
        return limits.table(hands, shown + (to_come * limits.card)) - shown - low_total(hand_);
    }

    /// The most points that the other hands still to play can draw.
    int points_for_others(const PointLimits& limits) const {
        const bool nobody_played = round_.legal_actions().contains(Action::decline);
        int points = 0;
        int seat = 0;
        bool alone = true;
        for (const Player& player : round_.players()) {
            int index = 0;
            for (const PlayerHand& held : player.hands()) {
                const Turn place{seat, index++};
                const bool later = std::pair(seat, place.hand) > std::pair(turn_.seat, turn_.hand);
                alone &= place == turn_;
                if (place == turn_ || !(later || nobody_played)) continue;
                const auto cards = held.hand.cards();
                const bool may_split = cards.front().value() == cards.back().value();
                points +=
                    ((may_split ? rules_.max_hands : 1) * limits.hand()) - low_total(held.hand);
            }
            ++seat;
        }
        // The dealer draws for another hand, played or not, even after this one busts.
        return alone ? 0 : points + limits.card;
    }

    /// The fewest points that the cards which can still be dealt may have. Burn cards cannot be.
    int points_in_reach(const UnseenCards& unseen) const {
        int cards = game_.cards_left() ? *game_.cards_left() + round_.face_down() : unseen.size();
        std::array<int, card_values> values{1, 2, 3, 4, 5, 6, 7, 8, 9, 10};
        if (rules_.aces == Aces::eleven)
            std::rotate(values.begin(), values.begin() + 1, values.end());
        int points = 0;
        for (const int value : values) {
            const int taken = std::min(cards, unseen.of_value(value));
            points += taken * points_of(value, rules_.aces);
            cards -= taken;
        }
        return points;
    }

    void note_what_is_left_out(const UnseenCards& unseen) {
        if (unseen.depletion != 0 &&
            points_in_reach(unseen) <=
                points_needed(unseen) + points_for_others(PointLimits(rules_, unseen))) {
            approximate(run_out_note);
        }
        bool dealt = false;
        for (const Event event : game_.events()) {
            if (event.kind == EventKind::shuffle && dealt && round_.face_down() > 0) {
                approximate("the discards were shuffled during this round");
            }
            dealt |= event.kind == EventKind::card;
        }
        const Money most_bets = (2 * (rules_.max_hands - at_.hands + 1)) - 1;
        const auto bankroll = player_.bankroll();
        if (in_play_.contains(Action::split) && bankroll &&
            (*bankroll - insurance_to_come()) / player_.bet() < most_bets) {
            approximate("the split is valued as if the bankroll covered every later stake");
        }
    }

    bool value_actions(const HandGraph& graph, UnseenCards cards, const UnseenCards& unseen,
                       InstructionSet instruction_set) {
        const int matching = cards.matching(at_.first, rules_.split_on);
        const auto up = round_.dealer().cards();
        for (const auto& shown : {up, hand_.cards()}) {
            for (const Card card : shown) cards.add(card, cards.depletion);
        }
        Matchup matchup(rules_, graph, cards, up, instruction_set);
        if (!matchup.splits_are_exact() && (at_.hands > 1 || in_play_.contains(Action::split))) {
            approximate("with busted_plus_one, a natural's take is not a sum over split hands");
        }
        const Actions legal = round_.legal_actions();
        if (!legal.contains(Action::decline)) {
            const auto found = matchup.values(hand_, legal, at_.hands - 1, matching);
            if (found) static_cast<ActionValues&>(advice_) = *found;
            return found.has_value();
        }

        const double playing_on = matchup.before_peek(hand_, in_play_, matching);
        double insured = playing_on;
        if (const Money stake = insurance_to_come(); stake > 0) {
            const Actions left = legal_in_play(stake);
            if (left != in_play_) insured = matchup.before_peek(hand_, left, matching);
            insured += insurance_value(unseen.size() > 0 ? unseen : cards);
        }
        const Action offered = legal.contains(Action::insure) ? Action::insure : Action::surrender;
        if (offered == Action::insure) {
            advice_.values = {{Action::decline, playing_on}, {offered, insured}};
        } else {
            const FinalHand given_up{.surrendered = Surrender::early};
            advice_.values = {{Action::decline, std::max(playing_on, insured)},
                              {offered, payoff(rules_, given_up, dealer_with_natural)}};
        }
        const bool takes = advice_.values[offered] > advice_.values[Action::decline] + 1e-13;
        advice_.best = takes ? offered : Action::decline;
        return true;
    }

    static double insurance_value(const UnseenCards& cards) {
        constexpr Money bet = 2;
        const double natural = static_cast<double>(cards.of_value(10)) / cards.size();
        const auto net = [](bool found) {
            return static_cast<double>(insurance_net(insurance_stake(bet), found)) / bet;
        };
        return (natural * net(true)) + ((1 - natural) * net(false));
    }

    const Game& game_;
    const Round& round_;
    const Rules& rules_;
    Turn turn_;
    const Player& player_;
    const Hand& hand_;
    Situation at_;
    Actions in_play_;
    Advice advice_;
};

}  // namespace

}  // namespace detail

Result<Advice> advise(const Game& game) {
    if (game.legal_actions().empty())
        return detail::illegal("cannot advise: no decision is at hand");
    if (Status status = detail::check_modelled(game.rules()); !status) return status;
    const auto instruction_set = detail::chosen_instruction_set();
    if (!instruction_set) return instruction_set.status();
    return detail::Adviser(game).advise(*instruction_set);
}

}  // namespace blackjack
