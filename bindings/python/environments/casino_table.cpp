#include "casino_table.hpp"

#include <blackjack/detail/formats/save_format.hpp>
#include <blackjack/detail/play/round_access.hpp>
#include <stdexcept>
#include <utility>

namespace blackjack::environments {

namespace {

using detail::RoundAccess;

// The rules are playable and there is no bankroll, so only a fault here could be refused.
void require(const Status& status) {
    if (!status) throw std::logic_error(std::string(status.message()));
}

}  // namespace

/// Gives the round the cards that it asks for.
struct CasinoTable::Dealer : detail::SilentHost {
    CasinoTable& table;
    const Round& round;

    BLACKJACK_INLINE std::optional<Card> deal_face_up() { return table.draw(); }

    BLACKJACK_INLINE bool deal_face_down() {
        table.face_down_.push_back(table.draw());
        return true;
    }

    std::optional<Card> turn_over() const { return table.still_face_down(round)[0]; }

    std::optional<bool> peek() const {
        return detail::peek_finds_natural(round.rules(), round.dealer(), table.face_down_);
    }

    // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): a host is a template argument.
    void landed(Turn /*place*/, Card card, const Hand& /*hand*/, bool /*turned*/) {
        ++table.seen_[static_cast<std::size_t>(card.value() - 1)];
    }
};

std::shared_ptr<CasinoTable::Shared> CasinoTable::share(const Observer& observer) {
    Rules rules = observer.rules();
    rules.min_bet = rules.max_bet = detail::exact_bet(rules);  // Rewards are in bets: no limits.
    const auto seats = static_cast<std::size_t>(seats_of_a_player(rules));
    const Result<detail::Seating> seating = detail::Seating::create(rules, seats, {}, {});
    require(seating.status());
    auto shared = std::make_shared<Shared>(Shared{
        .observer = observer,
        .round = RoundAccess::empty(rules),
        .seating = *seating,
        .bets = std::vector<Money>(seats, rules.min_bet),
        .cards_at_cut =
            static_cast<std::size_t>(detail::shoe_size(rules) - detail::cut_card_position(rules))});
    require(RoundAccess::take_bets(shared->round, shared->seating, shared->bets, {}));
    RoundAccess::copy_round(shared->round, shared->before_cards);
    return shared;
}

CasinoTable::CasinoTable(const Observer& observer)
    : shoe_(observer.rules().decks, observer.rules().pack, Rng(std::uint64_t{0})),
      shared_(share(observer)) {}

void CasinoTable::reset(const Words& words, bool new_shoe) {
    if (new_shoe) {
        const std::uint64_t low = words();
        shoe_.set_rng(Rng(low | (std::uint64_t{words()} << 32)));
        shuffle_due_ = true;
    }
    if (parked_.now_.face_down > 0) {
        for (const Card card : still_face_down(unparked())) discarded_unseen_.add(card);
    }
    if (shoe_.is_infinite()) {
        seen_ = {};
    } else if (shuffle_due_ || shoe_.left() <= shared_->cards_at_cut) {
        shuffle();
    }
    last_turn_ = {};
    bet_ = 0;
    was_illegal_ = false;
    face_down_.clear();
    so_far_.clear();
    if (shared_->observer.bets() == 0) return deal();
    RoundAccess::clear(shared_->round);
    park(shared_->round);
}

Transition CasinoTable::step(int action, const Words& /*words*/) {
    Round& round = unparked();
    const int bet = action + 1 - static_cast<int>(casino_actions.size());
    if (round.players().empty()) {
        was_illegal_ = bet < 1;
        bet_ = std::max(bet, 1);
        deal();
    } else if (round.over()) {
        was_illegal_ = action != number_of(Action::stand);
    } else {
        const Actions legal = round.legal_actions();
        was_illegal_ = bet > 0 || !legal.contains(casino_actions[static_cast<std::size_t>(action)]);
        const Action chosen =
            was_illegal_ ? legal.front() : casino_actions[static_cast<std::size_t>(action)];
        note(chosen);
        RoundAccess::decide(round, chosen);
        play_on(round);
    }
    if (!round.over()) return {};
    const auto& bets = shared_->observer.settings().bets;
    const auto units = static_cast<double>(bet_ > 0 ? bets[static_cast<std::size_t>(bet_ - 1)] : 1);
    return {units * static_cast<double>(round.net()) / static_cast<double>(round.rules().min_bet),
            true};
}

void CasinoTable::observe(Observation& observation) const {
    shared_->observer.observe(unparked(), last_turn_, bet_, seen_, observation);
    observation[field::was_illegal] = was_illegal_ ? 1 : 0;
}

View CasinoTable::view() const { return view_of(unparked()); }

BLACKJACK_INLINE Round& CasinoTable::unparked() const {
    if (shared_->playing != this) RoundAccess::copy_round(parked_, shared_->round);
    shared_->playing = this;
    return shared_->round;
}

BLACKJACK_INLINE void CasinoTable::park(const Round& round) {
    RoundAccess::copy_round(round, parked_);
    shared_->playing = &round == &shared_->round ? this : nullptr;
}

BLACKJACK_NOINLINE void CasinoTable::shuffle() {
    shoe_.shuffle();
    const int burn = shared_->round.rules().burn;
    discarded_unseen_ = {};
    for (const Card card : shoe_.rest().last(static_cast<std::size_t>(burn)))
        discarded_unseen_.add(card);
    shoe_.burn(burn);
    seen_ = {};
    shuffle_due_ = false;
}

void CasinoTable::deal() {
    RoundAccess::copy_round(shared_->before_cards, shared_->round);
    play_on(shared_->round);
}

BLACKJACK_NOINLINE void CasinoTable::play_on(Round& round) {
    Dealer dealer{{}, *this, round};
    RoundAccess::play_on(round, dealer);
    if (!round.over()) last_turn_ = RoundAccess::place(round);
    park(round);
}

BLACKJACK_INLINE Card CasinoTable::draw() {
    const Card* const next = shoe_.take();
    const Card card = next != nullptr ? *next : draw_from_discards();
    note(card);
    return card;
}

/// There always are some, by `check_playable`.
BLACKJACK_COLD Card CasinoTable::draw_from_discards() {
    CardCounts on_table = face_up_cards(shared_->round);
    seen_ = by_value(on_table);
    for (const Card card : still_face_down(shared_->round)) on_table.add(card);
    shoe_.shuffle_without(on_table);
    discarded_unseen_ = {};
    shuffle_due_ = true;
    return *shoe_.take();
}

std::span<const Card> CasinoTable::still_face_down(const Round& round) const {
    return {face_down_.end() - round.face_down(), face_down_.end()};
}

/// The cards of the shoe that are neither to come, nor face down, nor among `others`. With those
/// that were discarded unseen these are the seen ones, and the other way round.
CardCounts CasinoTable::cards_besides(CardCounts others, const Round& round) const {
    for (const Card card : shoe_.rest()) others.add(card);
    for (const Card card : still_face_down(round)) others.add(card);
    CardCounts besides;
    for (int index = 0; index < Card::count; ++index) {
        const Card card = Card::from_index(index);
        for (int copy = others[card]; copy < shoe_.copies_of(card); ++copy) besides.add(card);
    }
    return besides;
}

std::string CasinoTable::save() const {
    const auto game =
        std::make_unique<detail::GameState>(shared_->round.rules(), shoe_, shared_->seating);
    detail::Table& table = game->table;
    if (!so_far_.empty()) {
        const Happening* next = so_far_.begin();
        Card card;
        auto replayed = [&] { return &(card = Card::from_index(static_cast<int>(*next++))); };
        require(table.open(shared_->seating, shared_->bets, {}));
        table.record_bets();
        while (table.play_on(replayed) && next != so_far_.end())
            require(table.play(static_cast<Action>(static_cast<int>(*next++) - Card::count)));
    }
    table.set_seen(shoe_.is_shoe() ? cards_besides(discarded_unseen_, table.round())
                                   : table.face_up_cards());
    game->shuffle_due = shuffle_due_;
    std::string text(1, was_illegal_ ? '1' : '0');
    if (bet_ > 0) text += std::to_string(bet_);
    return text += detail::SavedGame::write(*game);
}

Status CasinoTable::load(std::string_view text, bool /*playing*/) {
    const std::size_t start = std::min(text.find_first_not_of("0123456789"), text.size());
    const int bet =
        start > 1 ? detail::parse_integer<int>(text.substr(1, start - 1)).value_or(-1) : 0;
    const auto saved = detail::SavedGame::open(text.substr(start), std::nullopt);
    if (!saved) return saved.status();
    const auto game =
        std::make_unique<detail::GameState>(saved->rules, saved->shoe, saved->seating);
    if (Status status = saved->restore(*game); !status) return status;

    const detail::Table& table = game->table;
    const Round& round = table.round();
    const int bets = shared_->observer.bets();
    const bool is_dealt = !round.players().empty();
    const bool has_its_bet = bets > 0 && is_dealt ? bet >= 1 && bet <= bets : bet == 0;
    if (round.rules() != shared_->round.rules() || game->shoe.is_stacked() || round.cancelled() ||
        game->seating.seats() != shared_->seating.seats() || !has_its_bet ||
        (bets == 0 && !is_dealt)) {
        return detail::invalid("the saved game is not one of this environment");
    }
    last_turn_ = table.last_turn();
    bet_ = bet;
    was_illegal_ = text.starts_with('1');
    shuffle_due_ = game->shuffle_due;
    park(round);
    shoe_ = game->shoe;
    seen_ = by_value(table.seen());
    face_down_.clear();
    so_far_.clear();
    for (std::size_t index = 0; index < table.log().size(); ++index) {
        const Event event = table.event(index);
        if (event.action) note(*event.action);
        if (event.kind != EventKind::card) continue;
        const Card card = event.card ? *event.card : table.hidden_card(face_down_.size());
        if (!event.card) face_down_.push_back(card);
        note(card);
    }
    discarded_unseen_ = cards_besides(table.seen(), round);
    return {};
}

}  // namespace blackjack::environments
