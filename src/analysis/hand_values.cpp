#include "hand_values.hpp"

namespace blackjack::detail {

BySecondCard HandValues::after_a_card(ClassId id, StakeId stake) {
    BySecondCard sum;
    for (const HandClasses::Draw& draw : play_.classes().draws(id))
        sum += draw.share * known(draw.to, stake).gain;
    return sum;
}

BySecondCard HandValues::gain_of(ClassId id, StakeId stake, Action action) {
    const HandId node = play_.classes()[id].node;
    if (action == Action::hit) return after_a_card(id, stake);
    if (action != Action::double_) return odds_.worth(node, play_.ending(id, stake, action));
    // Start from busting with the larger stake, and add what each safe card gains on that.
    const StakeId doubled = play_.after_double(id, stake);
    return odds_.worth(node, play_.busting(doubled) - play_.busting(stake)) +
           after_a_card(id, doubled);
}

HandValues::Known HandValues::work_out(ClassId id, StakeId stake) {
    const Actions legal = play_.legal(id, stake);
    if (chart_) {
        const Action action = chart_.follow_total(play_.situation(id, stake), legal, play_.rules());
        return {gain_of(id, stake, action), action};
    }
    const double margin = tie * odds_.chance(play_.classes()[id].node);
    Known best{gain_of(id, stake, Action::stand), Action::stand};
    for (const Action action : legal.without({Action::stand})) {
        const BySecondCard gain = gain_of(id, stake, action);
        if (gain.other > best.gain.other + margin) best = {gain, action};
    }
    return best;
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
