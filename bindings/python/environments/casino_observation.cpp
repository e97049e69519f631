#include "casino_observation.hpp"

#include <algorithm>
#include <bit>
#include <blackjack/detail/play/round_access.hpp>
#include <blackjack/detail/table/game_state.hpp>

namespace blackjack::environments {

namespace {

using detail::Condition;
using detail::Conditions;
using detail::RoundAccess;

/// How a finished hand stands. The totals that the dealer can end on follow the last.
enum Standing : std::uint8_t { no_hand, bust, surrendered, natural, charlie, below_the_dealer };

/// What some cards' suits have in common. 1 to 4 are the suits themselves.
enum CommonSuit : std::uint8_t { mixed = 0, red = 5, black = 6 };

constexpr int most_of_a_rank_told = 5;  // No line names more.
constexpr unsigned every_rank = 0b11'1111'1111'1110;

template <class Number>
void set(CasinoObservation& seen, int place, Number value) {
    seen[static_cast<std::size_t>(place)] = static_cast<std::int16_t>(value);
}

constexpr unsigned bit_of(Rank rank) { return 1U << static_cast<unsigned>(rank); }

/// A bit for each rank that the line looks at, beyond what the total tells.
unsigned ranks_looked_at(const Conditions& line, Aces aces) {
    if (line.has(Condition::pair) || line.has(Condition::trips) || line.has(Condition::straight))
        return every_rank;
    unsigned ranks = line.has(Condition::low) && aces == Aces::eleven ? bit_of(Rank::ace) : 0;
    for (const Rank rank : line.wanted_ranks()) ranks |= bit_of(rank);
    return ranks;
}

bool looks_at_suits(const Conditions& line) {
    return std::any_of(line.all().begin(), line.all().end(), [](Condition condition) {
        return condition >= Condition::suited && condition <= Condition::spades;
    });
}

/// False only where no more cards can make the hand match. What such a line looks at is left out,
/// so that hands which play alike look alike.
bool could_match(const Conditions& line, std::span<const Card> cards, bool is_natural) {
    if (line.has(Condition::natural) && !is_natural) return false;
    if (line.has(Condition::cards) && cards.size() > line.cards.highest) return false;
    const auto wanted = line.wanted_ranks();
    return wanted.empty() || std::all_of(cards.begin(), cards.end(), [&](Card card) {
               const auto alike = [&](Card other) { return other.rank() == card.rank(); };
               return std::count_if(cards.begin(), cards.end(), alike) <=
                      std::count(wanted.begin(), wanted.end(), card.rank());
           });
}

bool suit_matters_after_split(const Rules& rules, Card card) {
    return rules.bonus_after_split &&
           std::any_of(rules.bonuses.begin(), rules.bonuses.end(), [&](const PayLine& line) {
               return looks_at_suits(line.conditions()) &&
                      could_match(line.conditions(), {&card, 1}, false);
           });
}

int common_suit(std::span<const Card> cards) {
    const unsigned suits = detail::suits_among(cards);
    if (std::has_single_bit(suits)) return 1 + std::countr_zero(suits);
    if (!detail::is_one_color(suits)) return mixed;
    return detail::is_red(cards[0].suit()) ? red : black;
}

Asked asked(std::optional<Question> question) {
    if (!question) return asked_none;
    switch (*question) {
        case Question::insurance: return asked_insurance;
        case Question::early_surrender: return asked_early_surrender;
        case Question::even_money: return asked_even_money;
        case Question::switch_: return asked_switch;
        case Question::play: break;
    }
    return asked_play;
}

/// For each set of actions, the same set with a bit for each one's number. With no decision at
/// hand, the agent stands.
constexpr auto bits_by_number = [] {
    static_assert(casino_actions.size() == detail::names<Action>.size());
    std::array<std::uint16_t, 1U << casino_actions.size()> bits{1};
    for (std::uint32_t set = 0; set < bits.size(); ++set) {
        for (const Action action : Actions::from_bits(set))
            bits[set] = static_cast<std::uint16_t>(bits[set] | 1U << number_of(action));
    }
    return bits;
}();

const Player& seat_at(const Round& round, int seat) {
    return round.players()[static_cast<std::size_t>(seat)];
}

const PlayerHand& hand_at(const Round& round, Turn at) {
    return seat_at(round, at.seat).hands()[static_cast<std::size_t>(at.hand)];
}

}  // namespace

Status check_playable(const Rules& rules, int version) {
    if (const auto* field = detail::field_after(detail::Release::v1_0, rules);
        field != nullptr && version == 0) {
        return detail::invalid("Casino-v0 does not play rules with ", field->name,
                               ": use Casino-v1");
    }
    if (detail::exact_bet(rules) == 0) {
        return detail::invalid("the odds of bonuses need a bet above ", detail::largest_exact_bet,
                               " to be paid unrounded");
    }
    if (!detail::round_may_use_up_the_shoe(rules, seats_of_a_player(rules))) return {};
    return detail::invalid("with this pack one round could use up the whole shoe: add decks");
}

ValueCounts by_value(const CardCounts& cards) {
    ValueCounts counts{};
    for (const Card card : cards.cards()) ++counts[static_cast<std::size_t>(card.value() - 1)];
    return counts;
}

CardCounts face_up_cards(const Round& round) {
    CardCounts cards;
    const auto add = [&](const Hand& hand) {
        for (const Card card : hand.cards()) cards.add(card);
    };
    add(round.dealer());
    for (const Player& player : round.players()) {
        for (const PlayerHand& held : player.hands()) add(held.hand);
    }
    return cards;
}

// ---- Which fields the rules need ----

Observer::Observer(const Rules& playable, Settings settings)
    : rules_(playable), settings_(std::move(settings)) {
    study_rules();
    show(field::total, "total", 33);  // With aces=eleven, an ace on 21 makes 32.
    show(field::dealer, "dealer", 11);
    for (int place = field::soft; const char* name : {"soft", "pair", "can_hit", "can_double",
                                                      "can_split", "can_surrender"}) {
        show(place++, name, 2);
    }
    show(field::cards, "cards", most_cards_told_ + 1);
    show(field::dealer_second, "dealer_second", 11);
    show(field::question, "question", (settings_.version == 0 ? asked_none : asked_bet) + 1);
    if (settings_.version > 0) {
        show_hand_in_play();
        show_other_hands();
    }
    for (int place = settings_.unseen ? field::unseen : field::legal_bits; place < field::count;
         ++place) {
        shown_.push_back(static_cast<std::uint8_t>(place));
    }
}

int Observer::actions() const {
    if (settings_.version == 0) return number_of(Action::insure) + 1;
    return static_cast<int>(casino_actions.size()) + bets();
}

void Observer::study_rules() {
    for (int index = 0; index < Card::count; ++index) {
        const Card card = Card::from_index(index);
        std::int16_t& count = full_shoe_[static_cast<std::size_t>(card.value() - 1)];
        count = static_cast<std::int16_t>(count + (std::max(rules_.decks, 1) * rules_.pack[card]));
    }
    for (int total = 21; total >= 4; --total) {
        if (!rules_.dealer.hits(total, false) || (total >= 12 && !rules_.dealer.hits(total, true)))
            lowest_dealer_total_ = total;
    }
    for (const PayLine& bonus : rules_.bonuses) {
        const Conditions& line = bonus.conditions();
        ranks_that_matter_ |= ranks_looked_at(line, rules_.aces);
        suits_matter_ = suits_matter_ || looks_at_suits(line);
        const int first_too_many = line.cards.highest < 21 ? line.cards.highest + 1 : 0;
        if (line.has(Condition::cards))
            most_cards_told_ = std::max({most_cards_told_, int{line.cards.lowest}, first_too_many});
    }
    faces_differ_ = rules_.split_on == SplitOn::rank || ranks_that_matter_ >= bit_of(Rank::ten);
}

void Observer::show(int place, std::string name, int size) {
    shown_.push_back(static_cast<std::uint8_t>(place));
    fields_.emplace_back(std::move(name), size);
}

void Observer::show_card(int place, const std::string& name, bool with_rank) {
    if (with_rank) show(place, name, faces_differ_ ? 14 : 11);
    if (suits_matter_) show(place + 1, name + "_suit", 5);
}

void Observer::show_hand_in_play() {
    show(field::dealer_natural, "dealer_natural", 2);
    if (bets() > 0) show(field::bet, "bet", bets() + 1);
    if (rules_.insurance) show(field::insured, "insured", seats_of_a_player(rules_) + 1);
    if (rules_.rescue || rules_.max_doubles > 1)
        show(field::doubles, "doubles", rules_.max_doubles + 1);
    if (rules_.free_double != FreeDouble::none || rules_.free_split != FreeSplit::none)
        show(field::free_stake, "free_stake", 3);
    if (suits_matter_) show(field::suits, "suits", black + 1);
    for (int rank = 1; rank <= 13; ++rank) {
        const Card card(static_cast<Rank>(rank));
        if ((ranks_that_matter_ & bit_of(card.rank())) == 0) continue;
        show(field::ranks + rank - 1, "holds_" + std::string(detail::rank_letter(card)),
             most_of_a_rank_told + 1);
    }
    if (rules_.switching || rules_.max_hands > 1) {
        show_card(field::own_cards, "first", rules_.switching || faces_differ_);
        show_card(field::own_cards + 2, "second", rules_.switching || faces_differ_);
    }
}

void Observer::show_other_hands() {
    if (rules_.switching) {
        show(field::seat, "seat", 2);
        show_card(field::partner_cards, "partner_first", true);
        show_card(field::partner_cards + 2, "partner_second", true);
        show(field::partner_natural, "partner_natural", 2);
    }
    if (rules_.max_hands > 1) {
        show(field::hands, "hands", rules_.max_hands + 1);
        show(field::split_ace, "split_ace", 2);
    }
    for (int hand = 0; hand < rules_.max_hands - 1; ++hand)
        show_card(field::waiting + (2 * hand), "waiting_" + std::to_string(hand + 1), true);
    for (int hand = 0; hand < (seats_of_a_player(rules_) * rules_.max_hands) - 1; ++hand) {
        const int place = field::finished + (4 * hand);
        const std::string name = "finished_" + std::to_string(hand + 1);
        show(place + field::finished_as, name, result_of({.value = 21}) + 1);
        show(place + field::finished_stake, name + "_stake", (1 << rules_.max_doubles) + 1);
        if (rules_.free_double != FreeDouble::none || rules_.free_split != FreeSplit::none)
            show(place + field::finished_free_stake, name + "_free_stake", 3);
        if (!rules_.bonuses.empty()) {
            show(place + field::finished_bonus, name + "_bonus",
                 static_cast<int>(rules_.bonuses.size()) + 1);
        }
    }
}

// ---- Their values ----

void Observer::observe(const Round& round, Turn at, int bet, const ValueCounts& seen_cards,
                       CasinoObservation& seen) const {
    for (std::size_t value = 0; settings_.unseen && value < full_shoe_.size(); ++value) {
        set(seen, field::unseen + static_cast<int>(value),
            full_shoe_[value] - (rules_.decks > 0 ? seen_cards[value] : 0));
    }
    if (round.players().empty()) {
        set(seen, field::question, asked_bet);
        set(seen, field::legal_bits, 1U << casino_actions.size());
        return;
    }
    const PlayerHand& held = hand_at(round, at);
    const Hand& hand = held.hand;
    const Asked question = asked(round.question());
    const bool is_offer = question != asked_play && question != asked_none;
    const Actions plays = is_offer ? RoundAccess::legal_plays(round) : round.legal_actions();
    const auto dealer_cards = round.dealer().cards();
    set(seen, field::total, hand.value());
    set(seen, field::dealer, rules_.dealer_shows > 0 ? dealer_cards[0].value() : 0);
    set(seen, field::soft, hand.soft());
    set(seen, field::pair, hand.size() == 2 && hand.cards()[0].value() == hand.cards()[1].value());
    set(seen, field::can_hit, plays.contains(Action::hit));
    set(seen, field::can_double, plays.contains(Action::double_));
    set(seen, field::can_split, plays.contains(Action::split));
    set(seen, field::can_surrender, plays.contains(Action::surrender));
    set(seen, field::cards, std::min(static_cast<int>(hand.size()), most_cards_told_));
    set(seen, field::dealer_second, rules_.dealer_shows > 1 ? dealer_cards[1].value() : 0);
    set(seen, field::question, question);
    set(seen, field::legal_bits, bits_by_number[round.legal_actions().bits()]);
    set(seen, field::bet, bet);
    if (settings_.version > 0) observe_stakes_and_cards(round, at, seen);
}

void Observer::observe_stakes_and_cards(const Round& round, Turn at,
                                        CasinoObservation& seen) const {
    const Player& seat = seat_at(round, at.seat);
    const PlayerHand& held = hand_at(round, at);
    const bool has_split = seat.hands().size() > 1;
    set(seen, field::dealer_natural, round.dealer_has_natural());
    for (const Player& player : round.players()) {
        if (player.insurance() > 0) ++seen[field::insured];
    }
    set(seen, field::doubles, held.doubles);
    if (held.free_stake > 0) set(seen, field::free_stake, held.free_stake / seat.bet());
    set(seen, field::hands, seat.hands().size());
    set(seen, field::split_ace, has_split && held.hand.cards()[0].value() == 1);
    if (!rules_.bonuses.empty()) observe_bonus_chances(held, seen);
    if (round.over()) return;

    const bool may_switch = rules_.switching && round.question() != Question::play;
    if (may_switch || seen[field::can_split] != 0) observe_cards(held.hand, field::own_cards, seen);
    if (has_split || rules_.switching) observe_other_hands(round, at, seen);
}

void Observer::observe_bonus_chances(const PlayerHand& held, CasinoObservation& seen) const {
    const Hand& hand = held.hand;
    if (!detail::may_earn_a_bonus(rules_, hand, held.doubled)) return;
    bool by_ranks = false;
    for (const PayLine& bonus : rules_.bonuses) {
        const Conditions& line = bonus.conditions();
        if (!could_match(line, hand.cards(), hand.natural())) continue;
        by_ranks = by_ranks || ranks_looked_at(line, rules_.aces) != 0;
        if (looks_at_suits(line)) set(seen, field::suits, common_suit(hand.cards()));
    }
    if (!by_ranks) return;
    for (const Card card : hand.cards()) {
        std::int16_t& held_of_rank = seen[field::ranks + static_cast<std::size_t>(card.rank()) - 1];
        if (held_of_rank < most_of_a_rank_told) ++held_of_rank;
    }
}

void Observer::observe_other_hands(const Round& round, Turn at, CasinoObservation& seen) const {
    const bool in_play = round.question() == Question::play;
    set(seen, field::seat, at.seat);
    if (rules_.switching && (at.seat == 0 || !in_play)) {
        const Hand& partner = hand_at(round, {1 - at.seat, 0}).hand;
        observe_cards(partner, field::partner_cards, seen);
        set(seen, field::partner_natural, partner.natural());
    }
    if (!in_play) return;

    int finished = field::finished;
    int waiting = field::waiting;
    for (int seat = 0; seat <= at.seat; ++seat) {
        const Money bet = seat_at(round, seat).bet();
        for (int number = 0; const PlayerHand& held : seat_at(round, seat).hands()) {
            if (seat < at.seat || number < at.hand) {
                const detail::FinalHand hand = RoundAccess::final_hand(round, held);
                set(seen, finished + field::finished_as, result_of(hand));
                set(seen, finished + field::finished_stake, held.stake / bet);
                set(seen, finished + field::finished_free_stake, held.free_stake / bet);
                set(seen, finished + field::finished_bonus,
                    hand.bonus == detail::no_line ? 0 : hand.bonus + 1);
                finished += 4;
            } else if (number > at.hand) {
                observe_cards(held.hand, waiting, seen);
                waiting += 2;
            }
            ++number;
        }
    }
}

/// The one or two cards of a hand that waits, or that may be split or switched.
void Observer::observe_cards(const Hand& hand, int place, CasinoObservation& seen) const {
    for (const Card card : hand.cards()) {
        const bool with_suit =
            suits_matter_ && (rules_.switching || suit_matters_after_split(rules_, card));
        set(seen, place++, faces_differ_ ? static_cast<int>(card.rank()) : card.value());
        set(seen, place++, with_suit ? 1 + static_cast<int>(card.suit()) : 0);
    }
}

int Observer::result_of(const detail::FinalHand& hand) const {
    if (hand.value > 21) return bust;
    if (hand.surrendered != Surrender::none) return surrendered;
    if (hand.natural) return natural;
    if (hand.charlie && !detail::is_unbeatable(rules_, hand)) return charlie;
    return below_the_dealer + std::max(hand.value + 1 - lowest_dealer_total_, 0);
}

Result<CasinoObservation> Observer::observe_from_full_shoe(const Round& round, int bet) const {
    const bool is_betting = round.players().empty() && bets() > 0;
    if (round.waiting() != Waiting::decision && !is_betting)
        return detail::illegal("no decision is at hand");
    if (std::ssize(round.players()) > seats_of_a_player(rules_) ||
        round.rules().dealer_shows != rules_.dealer_shows) {
        return detail::invalid("the round is not one of this environment");
    }
    CasinoObservation seen{};
    observe(round, round.turn().value_or(Turn{}), bet, by_value(face_up_cards(round)), seen);
    return seen;
}

Result<CasinoObservation> Observer::read(std::span<const std::int64_t> values) const {
    CasinoObservation seen{};
    for (std::size_t i = 0; const auto& [name, size] : fields_) {
        if (values[i] < 0 || values[i] >= size)
            return detail::invalid(name, " must be from 0 to ", size - 1, ", not ", values[i]);
        set(seen, shown_[i], values[i]);
        ++i;
    }
    return seen;
}

}  // namespace blackjack::environments
