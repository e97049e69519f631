#include "hand_values.hpp"

namespace blackjack::detail {

BLACKJACK_INLINE BySecondCard HandValues::after_a_card(ClassId id, StakeId stake) {
    Known* const all = known_at(stake);
    BySecondCard sum;
    for (const HandClasses::Draw& draw : play_.classes().draws(id)) {
        if (all[draw.to].action == Action::decline) work_out(draw.to, stake);
        sum += draw.share * all[draw.to].gain;
    }
    return sum;
}

// Start from busting with the larger stake, and add what each safe card gains on that.
BySecondCard HandValues::gain_of_doubling(ClassId id, StakeId stake) {
    const StakeId doubled = play_.after_double(id, stake);
    return odds_.worth(play_.classes()[id].node, play_.busting(doubled) - play_.busting(stake)) +
           after_a_card(id, doubled);
}

BLACKJACK_INLINE BySecondCard HandValues::gain(ClassId id, StakeId stake, Action action) {
    if (action == Action::hit) return after_a_card(id, stake);
    if (action == Action::double_) return gain_of_doubling(id, stake);
    return odds_.worth(play_.classes()[id].node, play_.ending(id, stake, action));
}

BySecondCard HandValues::gain_of(ClassId id, StakeId stake, Action action) {
    return gain(id, stake, action);
}

void HandValues::work_out(ClassId id, StakeId stake) {
    const Actions legal = play_.legal(id, stake);
    Known& best = known_[stake][id];
    if (chart_) {
        const Action action = chart_.follow_total(play_.situation(id, stake), legal, play_.rules());
        best = {gain_of(id, stake, action), action};
        return;
    }
    const double margin = tie * odds_.chance(play_.classes()[id].node);
    const auto consider = [&](Action action, const BySecondCard& gained) {
        if (gained.other > best.gain.other + margin) best = {gained, action};
    };
    best = {gain(id, stake, Action::stand), Action::stand};
    if (legal.contains(Action::hit)) consider(Action::hit, gain(id, stake, Action::hit));
    for (const Action action : legal.without({Action::stand, Action::hit}))
        consider(action, gain_of(id, stake, action));
}

double Routes::value(const HandRules& play, HandOdds& odds) {
    const HandClasses& classes = play.classes();
    const auto is_start = [&](const Stop& stop) { return classes[stop.hand].cards.size() == 2; };
    needed_.clear();
    for (const Stop& stop : stops_) {
        if (stop.action != Action::hit || is_start(stop))
            needed_.push_back(classes[stop.hand].node);
    }
    odds.prepare(needed_);

    double sum = 0;
    for (const Stop& stop : stops_) {
        const auto add = [&](const Payoff& paid) {
            sum += dot(stop.orders, odds.worth(classes[stop.hand].node, paid));
        };
        if (is_start(stop)) add(play.busting(0));
        if (stop.action == Action::double_) {
            add(play.busting(play.after_double(stop.hand, stop.stake)) - play.busting(stop.stake));
        } else if (stop.action != Action::hit) {
            add(play.ending(stop.hand, stop.stake, stop.action));
        }
    }
    return sum;
}

}  // namespace blackjack::detail
