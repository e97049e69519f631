// What players are shown: the events tell all of it, and none of it tells a hidden card.

#include "ledger.hpp"
#include "support.hpp"

using namespace blackjack;
using namespace blackjack::testing;

namespace {

// NOLINTBEGIN(modernize-loop-convert): the iterators of a view's lists only read.
/// What a front end draws from the events alone.
class Screen {
public:
    Screen(const Events& events, std::optional<int> cards_left_before) {
        view_.over = false;
        view_.cards_left = cards_left_before;
        for (const Event event : events) {
            show_table(event);
            event.seat ? show_seat(event) : show_dealer(event);
        }
    }

    const View& view() const { return view_; }

private:
    static std::size_t index(int number) { return static_cast<std::size_t>(number); }

    template <class Shown>
    static void show_total(Shown& hand, const Event& event) {
        hand.value = event.value;
        hand.soft = event.soft;
        hand.natural = event.natural;
        hand.busted = event.value > 21;
    }

    void show_table(const Event& event) {
        const bool offers = event.kind == EventKind::offer;
        view_.turn = offers ? std::optional(Turn{*event.seat, *event.hand}) : std::nullopt;
        view_.legal_actions = event.legal_actions;
        view_.question = event.question;
        if (event.kind == EventKind::shuffle) view_.cards_left = event.cards_left;
        if (event.kind == EventKind::card || event.kind == EventKind::burn) {
            if (view_.cards_left) --*view_.cards_left;
        }
        view_.over |= event.kind == EventKind::end;
        if (event.kind != EventKind::cancel) return;
        view_.cancelled = true;
        for (std::size_t seat = 0; seat < view_.seats.size(); ++seat) {
            auto& bets = view_.seats[seat].side_bets;
            for (std::size_t i = 0; i < bets.size(); ++i) bets[i] = {bets[i].name, bets[i].stake};
        }
    }

    void show_dealer(const Event& event) {
        if (event.kind == EventKind::card) view_.dealer.cards.push_back(std::nullopt);
        if (!event.card) return;
        view_.dealer.cards[face_up_++] = event.card;
        show_total(view_.dealer, event);
    }

    void show_seat(const Event& event) {
        if (event.kind == EventKind::bet) return sit(event);
        SeatView& seat = view_.seats[index(*event.seat)];
        HandView& hand = seat.hands[index(event.hand.value_or(0))];
        switch (event.kind) {
            case EventKind::card: hand.cards.push_back(*event.card); return show_total(hand, event);
            case EventKind::switch_: hand.cards[1] = *event.card; return show_total(hand, event);
            case EventKind::move: return split(seat, event);
            case EventKind::action: return act(seat, hand, event);
            case EventKind::payment:
                hand.outcome = event.outcome;
                hand.net = event.amount;
                return settle(seat, hand.stake, event.amount);
            case EventKind::insurance_payment: return settle(seat, seat.insurance, event.amount);
            case EventKind::refund:
                return view_.cancelled ? pay(seat, event.amount) : settle(seat, 0, event.amount);
            case EventKind::side_bet:
                seat.side_bets.push_back({event.side_bet, event.amount});
                return pay(seat, -event.amount);
            case EventKind::side_bet_result: {
                SideBetView& bet = side_bet(seat, event);
                bet = {bet.name, bet.stake, true, event.line, event.prize};
                return;
            }
            case EventKind::side_bet_payment:
                return settle(seat, side_bet(seat, event).stake, event.amount);
            default: return;
        }
    }

    void sit(const Event& event) {
        SeatView seat{.hands = {}, .bet = event.amount, .bankroll = {}, .owner = *event.owner};
        if (seat.bet > 0) seat.hands.push_back({.cards = {}, .stake = seat.bet, .outcome = {}});
        view_.seats.push_back(seat);
        show_bankroll(seat.owner, event.bankroll);
    }

    void act(SeatView& seat, HandView& hand, const Event& event) {
        last_action_ = event;
        hand.surrendered = event.action == Action::surrender;
        if (event.action == Action::insure) seat.insurance = event.amount;
        if (event.action == Action::double_) {
            hand.doubled = true;
            hand.stake += event.amount;
            hand.free_stake += event.free_stake;
        }
        pay(seat, -event.amount);
    }

    void split(SeatView& seat, const Event& event) const {
        const std::size_t place = index(*event.hand);
        seat.hands.push_back({});
        for (std::size_t i = seat.hands.size() - 1; i > place; --i)
            seat.hands[i] = seat.hands[i - 1];
        const Card kept = seat.hands[place - 1].cards[0];
        seat.hands[place] = {.cards = {},
                             .stake = last_action_.amount,
                             .outcome = {},
                             .free_stake = last_action_.free_stake};
        for (const std::size_t i : {place - 1, place}) {
            seat.hands[i].cards.clear();
            seat.hands[i].cards.push_back(i == place ? *event.card : kept);
            show_total(seat.hands[i], event);
        }
    }

    static SideBetView& side_bet(SeatView& seat, const Event& event) {
        std::size_t place = 0;
        while (place + 1 < seat.side_bets.size() && seat.side_bets[place].name != event.side_bet)
            ++place;
        return seat.side_bets[place];
    }

    void settle(SeatView& seat, Money stake, Money net) {
        seat.net += net;
        pay(seat, stake + net);
    }

    void pay(const SeatView& seat, Money amount) {
        if (seat.bankroll) show_bankroll(seat.owner, *seat.bankroll + amount);
    }

    void show_bankroll(int owner, std::optional<Money> bankroll) {
        for (std::size_t seat = 0; seat < view_.seats.size(); ++seat) {
            if (view_.seats[seat].owner == owner) view_.seats[seat].bankroll = bankroll;
        }
    }

    View view_;
    Event last_action_;
    std::size_t face_up_ = 0;
};
// NOLINTEND(modernize-loop-convert)

/// Tells a round of its own what the players of `game` were shown.
Round followed_by_eye(const Game& game) {
    std::vector<Money> bets;
    std::vector<std::optional<Money>> bankrolls;
    std::vector<SideStake> side_bets;
    for (int seat = 0; const Player& player : game.round().players()) {
        const auto owner = static_cast<std::size_t>(player.owner());
        bets.push_back(player.bet());
        bankrolls.resize(std::max(bankrolls.size(), owner + 1));
        bankrolls[owner] = player.opening_bankroll();
        for (std::size_t place = 0; const SideBet& bet : game.rules().side_bets) {
            if (const Money stake = player.side_stake(place++))
                side_bets.push_back({seat, bet.name(), stake});
        }
        ++seat;
    }
    Round round = Round::create(game.rules()).value();
    must(round.deal_with({bets, game.owners(), bankrolls, side_bets}));
    for (const Event event : game.events()) {
        if (is_dealt(event)) must(round.give(*event.card));
        if (event.action)
            must(event.amount > 0 ? round.play({*event.action, event.amount})
                                  : round.act(*event.action));
        if (event.kind == EventKind::peek) must(round.peek(event.natural));
        if (event.kind == EventKind::cancel) must(round.cancel());
    }
    return round;
}

std::vector<Card> random_cards(ChaCha20& random, std::size_t count) {
    std::vector<Card> cards(count);
    for (Card& card : cards) card = random_card(random);
    return cards;
}

/// Two seats with one bankroll, and a stake on every side bet.
Game dealt_from(const Rules& rules, const std::vector<Card>& stack) {
    Game game =
        Game::create(rules,
                     {.bankroll = {55}, .deck = Deck::stacked(stack).value(), .owners = {0, 0}})
            .value();
    std::vector<SideStake> stakes;
    for (const SideBet& bet : rules.side_bets) stakes.push_back({1, bet.name(), 3});
    must(game.deal_with_side_bets(std::vector<Money>{10, 10}, stakes));
    return game;
}

/// `public_state`, and the answer to every question that a player can ask.
std::string every_answer(const Game& game) {
    std::string answers = public_state(game) + game.history();
    for (std::size_t number = 0; number < detail::names<Action>.size(); ++number) {
        const auto action = static_cast<Action>(number);
        answers += std::to_string(game.cost(action)) + said(game.why_not(action)) +
                   said(game.why_not({action, 4}));
    }
    return answers;
}

}  // namespace

TEST_CASE("the events alone rebuild the view, and a round with its own cards plays alike") {
    ChaCha20 random(6);
    for (int table = 0; table < 150; ++table) {
        Game game = random_game(random);
        std::optional<int> cards_left;
        for (int move = 0; move < 50; ++move) {
            if (game.over()) cards_left = game.cards_left();
            random_move(random, game);
            if (game.round().players().empty()) continue;
            View rebuilt = Screen(game.events(), cards_left).view();
            rebuilt.step = game.step();
            if (rebuilt != game.view()) REQUIRE(to_json(rebuilt) == to_json(game.view()));
            REQUIRE((view_of(followed_by_eye(game)) == view_of(game.round())));
        }
    }
}

TEST_CASE("nothing public depends on a face-down card or on the cards to come") {
    ChaCha20 random(7);
    int compared = 0;
    int hidden_naturals = 0;
    for (int table = 0; table < 300; ++table) {
        Rules rules = random_rules(random);
        std::vector<Card> cards = random_cards(random, 150);
        if (table % 3 == 0) {
            rules.side_bets =
                SideBets::parse("a/hand/dealer_natural@9/suited@2 b/dealer/natural@9").value();
            cards[2] = card_of(table % 2 == 0 ? "A" : "K");
            cards[5] = card_of(table % 2 == 0 ? "K" : "A");
        }
        Game game = dealt_from(rules, cards);
        for (std::vector<Move> moves; !game.over(); must(game.play(moves.back()))) {
            // The same face-up cards, with other face-down ones and another number to come.
            std::vector<Card> other = random_cards(random, 200);
            std::size_t place = 0;
            for (const Event event : game.events()) {
                if (event.kind != EventKind::card) continue;
                if (event.card) other[place] = *event.card;
                ++place;
            }
            Game twin = dealt_from(rules, other);
            for (const Move& move : moves) (void)twin.play(move);
            moves.push_back(random_legal_move(random, game));
            if (twin.round().dealer_has_natural()) continue;  // The peek ended its round.
            ++compared;
            hidden_naturals += table % 3 == 0 && game.round().face_down() > 0 ? 1 : 0;
            REQUIRE(every_answer(twin) == every_answer(game));
        }
    }
    CHECK(compared > 500);
    CHECK(hidden_naturals > 50);
}
