#include "casino_table.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace blackjack::environments {

namespace {

enum class Question : std::uint8_t { play, insurance, early_surrender, none };

// No Charlie needs more, and the cap keeps an agent's tables small.
constexpr std::size_t most_cards_told = 10;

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

Question question_of(Actions legal) {
    if (legal.empty()) return Question::none;
    if (legal.contains(Action::insure)) return Question::insurance;
    return legal.contains(Action::decline) ? Question::early_surrender : Question::play;
}

/// What the hand may do in its turn, if it declines every offer and the dealer has no natural.
Actions plays_after_offers(Round round) {
    while (round.legal_actions().contains(Action::decline)) require(round.act(Action::decline));
    if (round.waiting() == Waiting::peek) require(round.peek(false));
    return round.legal_actions();
}

/// The actions that the agent may take, by their numbers.
int mask_of(Actions legal) {
    int mask = legal.empty() ? 1 : 0;
    for (std::size_t number = 0; number < CasinoTable::numbered.size(); ++number) {
        mask |= static_cast<int>(legal.contains(CasinoTable::numbered[number])) << number;
    }
    return mask;
}

CasinoTable::Observation observe_hand(const Round& round, const Hand& hand) {
    const Actions legal = round.legal_actions();
    const Actions plays = legal.contains(Action::decline) ? plays_after_offers(round) : legal;
    const auto dealt_face_up = [&](int index) {
        if (index >= round.rules().dealer_shows) return 0;
        return round.dealer().cards()[static_cast<std::size_t>(index)].value();
    };
    return {hand.value(),
            dealt_face_up(0),
            hand.soft(),
            plays.contains(Action::hit),
            plays.contains(Action::double_),
            plays.contains(Action::split),
            plays.contains(Action::surrender),
            static_cast<int>(std::min(hand.size(), most_cards_told)),
            dealt_face_up(1),
            static_cast<int>(question_of(legal)),
            mask_of(legal)};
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
    const Action chosen = numbered[static_cast<std::size_t>(action)];
    const Actions legal = game_.over() ? Actions{Action::stand} : game_.legal_actions();
    was_illegal_ = !legal.contains(chosen);
    if (!game_.over()) require(game_.act(was_illegal_ ? legal.front() : chosen));
    if (!game_.over()) return {};
    return {static_cast<double>(game_.net()) / static_cast<double>(game_.default_bet()), true};
}

CasinoTable::Observation CasinoTable::observe() const {
    Observation observation = observe_hand(game_.round(), game_.hand());
    observation[first_unseen - 1] = was_illegal_;
    if (shows_unseen_) count_unseen(observation, game_.rules().decks, game_.seen());
    return observation;
}

CasinoTable::Observation CasinoTable::observe_from_full_shoe(const Round& round) {
    if (round.waiting() != Waiting::decision) throw std::logic_error("there is no decision");
    const Hand& hand = round.players()[0].hands()[0].hand;
    CardCounts seen;
    for (const Card card : hand.cards()) seen.add(card);
    for (const Card card : round.dealer().cards()) seen.add(card);
    Observation observation = observe_hand(round, hand);
    count_unseen(observation, round.rules().decks, seen);
    return observation;
}

// An infinite deck always looks like one full deck.
void CasinoTable::count_unseen(Observation& into, int decks, const CardCounts& seen) {
    for (int index = 0; index < Card::count; ++index) {
        const Card card = Card::from_index(index);
        into[first_unseen + static_cast<std::size_t>(card.value() - 1)] +=
            decks == 0 ? 1 : decks - seen[card];
    }
}

Status CasinoTable::load(std::string_view text, bool /*playing*/) {
    Result<Game> game = Game::load(text);
    if (!game) return game.status();
    if (game->rules() != game_.rules() || game->round().players().size() != 1) {
        return detail::invalid("the saved game is not one of this environment");
    }
    game_ = std::move(game).value();
    return {};
}

}  // namespace blackjack::environments
