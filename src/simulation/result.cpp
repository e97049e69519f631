#include <algorithm>
#include <blackjack/simulate.hpp>
#include <cmath>
#include <limits>

#include "tally.hpp"

namespace blackjack {

namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// The standard error of net over rounds, from the scatter of the batches about that ratio.
double error_of_ratio(const detail::Tally& tally, double net) {
    const detail::Tally::Batches& batches = tally.batches;
    const double count = batches.count.to_double();
    if (count < 2) return infinity;
    const auto rounds = static_cast<double>(tally.rounds);
    const double ratio = net / rounds;
    const double scatter = batches.net_squares.to_double() -
                           (2 * ratio * batches.net_by_rounds.to_double()) +
                           (ratio * ratio * batches.rounds_squares.to_double());
    return std::sqrt(std::max(scatter, 0.0) * count / (count - 1)) / rounds;
}

}  // namespace

SimulationResult::SimulationResult(detail::Findings findings)
    : rounds(findings.tally.rounds),
      seats(findings.seats),
      engine(findings.engine),
      seeds(findings.seeds),
      std_error(infinity),
      n0(infinity),
      findings_(std::make_shared<const detail::Findings>(std::move(findings))) {
    if (rounds == 0) return;
    const auto unit = static_cast<double>(findings_->exact_bet);
    const auto all_rounds = static_cast<double>(rounds);
    double net = 0;
    double squares = 0;
    double table_squares = 0;
    double played = 0;
    for (int count = -Count::limit; count <= Count::limit; ++count) {
        const detail::Tally::AtCount& at = findings_->tally.by_count[detail::bucket_of(count)];
        const double here = at.rounds.to_double();
        if (here == 0) continue;
        const int units = findings_->bets[detail::bucket_of(count)];
        const double bet = units;
        net += bet * at.net.to_double();
        squares += bet * bet * at.squares.to_double();
        table_squares += bet * bet * at.table_squares.to_double();
        average_bet += bet * here;
        if (units > 0) {
            played += here * seats;
            wins += at.wins.to_double();
            losses += at.losses.to_double();
        }
        if (!findings_->counted) continue;
        const double mean = at.net.to_double() / here;
        const double spread = std::max((at.table_squares.to_double() / here) - (mean * mean), 0.0);
        by_count[count] = {static_cast<std::int64_t>(at.rounds.low), here / all_rounds, units,
                           mean / unit / seats,
                           here < 2 ? infinity : std::sqrt(spread / (here - 1)) / unit / seats};
    }
    const double seat_rounds = all_rounds * seats;
    ev = net / unit / seat_rounds;
    std_error = error_of_ratio(findings_->tally, net) / unit / seats;
    variance = std::max((squares / (unit * unit) / seat_rounds) - (ev * ev), 0.0);
    if (seats > 1) {
        covariance =
            ((table_squares - squares) / (unit * unit) / seat_rounds / (seats - 1)) - (ev * ev);
    }
    average_bet /= all_rounds;
    if (played > 0) {
        pushes = (played - wins - losses) / played;
        wins /= played;
        losses /= played;
    }
    win_per_100 = 100 * ev;
    if (ev > 0) n0 = variance / (ev * ev);
    score = n0 > 0 ? 1e6 / n0 : infinity;
}

double SimulationResult::risk_of_ruin(double bankroll) const {
    if (ev <= 0 || bankroll <= 0) return 1;
    return variance > 0 ? std::exp(-2 * ev * bankroll / variance) : 0;
}

Result<SimulationResult> SimulationResult::plus(const SimulationResult& other) const {
    const detail::Findings& more = *other.findings_;
    if (findings_->setup != more.setup || findings_->bets != more.bets) {
        return detail::invalid(
            "cannot add results of different rules, seats, strategy, count, bets or indices");
    }
    constexpr std::int64_t most_rounds = std::int64_t{1} << 56;
    if (findings_->tally.rounds + more.tally.rounds > most_rounds) {
        return detail::invalid("cannot add results of more than 2^56 rounds");
    }
    detail::Findings both = *findings_;
    both.seeds.insert(both.seeds.end(), more.seeds.begin(), more.seeds.end());
    std::sort(both.seeds.begin(), both.seeds.end());
    both.tally.add(more.tally);
    return SimulationResult(std::move(both));
}

}  // namespace blackjack
