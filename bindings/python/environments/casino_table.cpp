#include "casino_table.hpp"

#include <stdexcept>
#include <utility>

namespace blackjack::environments {

namespace {

// One seat with no bankroll cannot empty a shoe, so only a fault here could be refused.
void require(const Status& status) {
    if (!status) throw std::logic_error(std::string(status.message()));
}

/// Rewards are in bets, so the table's limits don't apply.
Game game_for(Rules rules, std::uint64_t seed) {
    rules.min_bet = rules.max_bet = detail::exact_bet(rules);
    Result<Game> game = Game::create(rules, {.seed = seed});
    require(game.status());
    return std::move(game).value();
}

}  // namespace

CasinoTable::CasinoTable(const Rules& rules, bool shows_unseen)
    : shows_unseen_(shows_unseen), game_(game_for(rules, 0)) {}

void CasinoTable::reset(const Words& words, bool new_shoe) {
    if (new_shoe) {
        const std::uint64_t low = words();
        game_ = game_for(game_.rules(), low | (std::uint64_t{words()} << 32));
    }
    if (!game_.over()) require(game_.cancel());
    require(game_.deal());
    was_illegal_ = false;
}

Transition CasinoTable::step(int action, const Words& /*words*/) {
    const Action chosen = casino_actions[static_cast<std::size_t>(action)];
    const Actions legal = game_.over() ? Actions{Action::stand} : game_.legal_actions();
    was_illegal_ = !legal.contains(chosen);
    if (!game_.over()) require(game_.act(was_illegal_ ? legal.front() : chosen));
    if (!game_.over()) return {};
    return {static_cast<double>(game_.net()) / static_cast<double>(game_.default_bet()), true};
}

CasinoObservation CasinoTable::observe() const {
    CasinoObservation observation = environments::observe(game_.round(), game_.hand());
    observation[field::was_illegal] = was_illegal_;
    if (shows_unseen_) count_unseen(observation, game_.rules().decks, game_.seen());
    return observation;
}

Status CasinoTable::load(std::string_view text, bool /*playing*/) {
    Result<Game> game = Game::load(text.substr(text.empty() ? 0 : 1));
    if (!game) return game.status();
    if (game->rules() != game_.rules() || game->round().players().size() != 1) {
        return detail::invalid("the saved game is not one of this environment");
    }
    game_ = std::move(game).value();
    was_illegal_ = text.starts_with('1');
    return {};
}

}  // namespace blackjack::environments
