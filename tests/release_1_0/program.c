/* Makes every call of release 1.0 that fills or takes a struct. The bytes behind each struct must
 * stay as they are, and would be nonsense to a library that read them as fields. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "blackjack.h" /* The release's, beside this file. */

enum { GUARD_SIZE = 4096, GUARD_BYTE = 0xA5, MOST_STRUCTS = 64 };

static unsigned char* guards[MOST_STRUCTS];
static int guard_count;

/* Declares a pointer to a struct that has guard bytes behind it. */
#define GUARDED(type, name)                                   \
    static struct {                                           \
        type fields;                                          \
        unsigned char guard[GUARD_SIZE];                      \
    } name##_memory;                                          \
    type* const name = &name##_memory.fields;                 \
    memset(&name##_memory, GUARD_BYTE, sizeof name##_memory); \
    guards[guard_count++] = name##_memory.guard

static void check(int holds, const char* what, int line) {
    for (int i = 0; i < guard_count; ++i) {
        for (int byte = 0; byte < GUARD_SIZE; ++byte) {
            if (guards[i][byte] == GUARD_BYTE) continue;
            fprintf(stderr, "line %d wrote behind a struct: %s\n", line, what);
            exit(1);
        }
    }
    if (holds) return;
    fprintf(stderr, "line %d: %s (last error: %s)\n", line, what, bj_last_error());
    exit(1);
}

#define CHECK(condition) check(condition, #condition, __LINE__)
#define OK(call) CHECK((call) == BJ_OK)
#define FILLS(call, filled) CHECK((call) == BJ_OK && (filled)->size == sizeof *(filled))
#define NEAR(value, expected) CHECK((value) > (expected) - 1e-4 && (value) < (expected) + 1e-4)

static int32_t hits_below_16(void* context, int32_t total, int32_t soft) { return total < 16; }

static int32_t next_bits(void* state, uint32_t* bits) {
    *bits = *(uint32_t*)state = *(uint32_t*)state * 1664525u + 1013904223u;
    return 0;
}

static void hands(void) {
    const bj_card aces[] = {0, 1};
    GUARDED(bj_hand, hand);
    FILLS(bj_hand_parse("AS KH", BJ_ACES_FLEXIBLE, hand, sizeof *hand), hand);
    CHECK(hand->card_count == 2 && hand->cards[1] == 50 && hand->cards[2] == BJ_NONE);
    CHECK(hand->value == 21 && hand->soft && hand->natural && !hand->busted && !hand->from_split);
    FILLS(bj_hand_of(aces, 2, BJ_ACES_ELEVEN, hand, sizeof *hand), hand);
    CHECK(hand->value == 22 && hand->busted);
}

static void rules(void) {
    char text[1024];
    GUARDED(bj_rules, rules);
    GUARDED(bj_rules, again);
    FILLS(bj_rules_defaults(rules, sizeof *rules), rules);
    CHECK(rules->decks == 6 && rules->dealer == BJ_DEALER_S17 && rules->max_bet == 1000000000000);
    rules->surrender = BJ_SURRENDER_LATE;
    OK(bj_house_policy_tabulate(hits_below_16, NULL, &rules->dealer));
    OK(bj_rules_validate(rules));
    OK(bj_rules_to_string(rules, text, sizeof text, NULL));
    CHECK(strcmp(text, "decks=6 dealer=hard:4-15/soft:12-15 surrender=late") == 0);
    FILLS(bj_rules_parse(text, again, sizeof *again), again);
    CHECK(memcmp(rules, again, sizeof *rules) == 0);
    rules->decks = 13;
    CHECK(bj_rules_validate(rules) == BJ_ERROR_INVALID_ARGUMENT);
    CHECK(bj_rules_defaults(rules, sizeof *rules - 1) == BJ_ERROR_STRUCT_SIZE);

    OK(
        bj_rules_parse("european H17 6:5 RSA ties=dealer split_on=rank charlie=7 push_22=true "
                       "late_natural_takes=original min_bet=5 max_bet=500",
                       rules, sizeof *rules));
    CHECK(rules->penetration == 0.75 && rules->dealer == BJ_DEALER_H17 && rules->burn == 1);
    CHECK(rules->hole_card == BJ_HOLE_CARD_NONE && rules->ties == BJ_TIES_DEALER);
    CHECK(rules->natural_pays.win == 6 && rules->natural_pays.stake == 5);
    CHECK(rules->double_on == BJ_DOUBLE_ON_NINE_TO_ELEVEN && rules->max_hands == 2);
    CHECK(rules->split_on == BJ_SPLIT_ON_RANK && rules->resplit_aces && rules->charlie == 7);
    CHECK(rules->late_natural_takes == BJ_LATE_NATURAL_TAKES_ORIGINAL && rules->push_22);
    CHECK(rules->reserved == 0 && rules->min_bet == 5 && rules->max_bet == 500);

    const char* presets[] = {"fixed-aces",     "dealer-wins-ties", "vegas-strip",
                             "vegas-downtown", "atlantic-city",    "european"};
    for (size_t i = 0; i < 6; ++i) CHECK(strcmp(bj_preset_name(i), presets[i]) == 0);
    for (size_t i = 0; bj_preset_name(i); ++i) { /* A menu of presets lists them so. */
        FILLS(bj_rules_parse(bj_preset_name(i), rules, sizeof *rules), rules);
    }
}

static void game(void) {
    const bj_money bets[] = {10, 20}, bankrolls[] = {500, BJ_NO_LIMIT};
    char save[4096];
    size_t count;
    bj_deck* deck;
    bj_game* game;
    GUARDED(bj_rules, rules);
    GUARDED(bj_game_options, options);
    GUARDED(bj_hand, hand);
    GUARDED(bj_view, view);
    GUARDED(bj_dealer_view, dealer);
    GUARDED(bj_seat_view, seat);
    GUARDED(bj_hand_view, held);
    GUARDED(bj_event, event);
    GUARDED(bj_advice, advice);

    OK(bj_rules_parse("2D LS", rules, sizeof *rules));
    OK(bj_deck_stacked("8S TS 6H 8D 6D TC 3C TD 9S KS", &deck));
    FILLS(bj_game_options_defaults(options, sizeof *options), options);
    options->seats = 2;
    options->bankroll_count = 2;
    options->bankroll = bankrolls;
    options->deck = deck;
    OK(bj_game_create(rules, options, &game));
    OK(bj_deck_free(deck));
    FILLS(bj_game_rules(game, rules, sizeof *rules), rules);
    CHECK(rules->decks == 2 && rules->surrender == BJ_SURRENDER_LATE);

    OK(bj_game_deal_at(game, bets, 2, 0));
    FILLS(bj_advise(game, advice, sizeof *advice), advice);
    CHECK(advice->best == BJ_ACTION_SPLIT && advice->values[BJ_ACTION_SURRENDER] == -0.5);
    CHECK(bj_game_act_at(game, BJ_ACTION_SPLIT, 1, 1) == BJ_ERROR_ILLEGAL_ACTION);
    OK(bj_game_act_at(game, BJ_ACTION_SPLIT, 0, 1));
    OK(bj_game_save(game, save, sizeof save, NULL));
    OK(bj_game_free(game));
    OK(bj_game_load(save, &game));

    FILLS(bj_game_hand(game, hand, sizeof *hand), hand);
    CHECK(hand->value == 11 && hand->from_split);
    FILLS(bj_game_view(game, view, sizeof *view), view);
    CHECK(view->seat_count == 2 && view->step == 2 && !view->over && view->turn_seat == 0);
    CHECK(view->legal_actions == 13 && view->cards_left == BJ_NONE);
    FILLS(bj_game_dealer_view(game, dealer, sizeof *dealer), dealer);
    CHECK(dealer->card_count == 2 && dealer->cards[1] == BJ_NONE && dealer->value == 6);

    OK(bj_game_act(game, BJ_ACTION_DOUBLE));
    OK(bj_game_act(game, BJ_ACTION_STAND));
    OK(bj_game_act(game, BJ_ACTION_SURRENDER));
    FILLS(bj_game_seat_view(game, 0, seat, sizeof *seat), seat);
    CHECK(seat->hand_count == 2 && seat->bet == 10 && seat->net == 30 && seat->bankroll == 530);
    FILLS(bj_game_hand_view(game, 0, 0, held, sizeof *held), held);
    CHECK(held->value == 21 && held->doubled && held->outcome == BJ_OUTCOME_WIN);
    CHECK(held->stake == 20);

    bj_money paid = 0;
    OK(bj_game_event_count(game, &count));
    for (size_t i = 0; i < count; ++i) {
        FILLS(bj_game_event(game, i, event, sizeof *event), event);
        if (event->kind == BJ_EVENT_PAYMENT) paid += event->amount;
        if (event->kind == BJ_EVENT_BET)
            CHECK(event->bankroll == (event->seat ? BJ_NO_LIMIT : 490));
    }
    CHECK(paid == 20 && event->kind == BJ_EVENT_END);
    OK(bj_game_free(game));

    OK(bj_game_options_defaults(options, sizeof *options));
    options->has_seed = 1;
    options->seed = 7;
    OK(bj_game_create(rules, options, &game));
    OK(bj_game_deal(game, bets, 1));
    OK(bj_game_hand_view(game, 0, 0, held, sizeof *held));
    CHECK(held->cards[0] == 23 && held->cards[1] == 30);
    OK(bj_game_free(game));

    uint32_t state = 1;
    options->has_seed = 0;
    options->seed = 0;
    options->rng = next_bits;
    options->rng_context = &state;
    OK(bj_game_create(rules, options, &game));
    OK(bj_game_deal(game, bets, 1));
    CHECK(state != 1);
    OK(bj_game_free(game));
}

static void own_cards(void) {
    const bj_money bet = 10, bankroll = 100;
    const bj_card cards[] = {39, 50, 33, 28}; /* TS KH 9D 8C */
    bj_round* round;
    GUARDED(bj_rules, rules);
    GUARDED(bj_hand, hand);
    GUARDED(bj_view, view);
    GUARDED(bj_dealer_view, dealer);
    GUARDED(bj_seat_view, seat);
    GUARDED(bj_hand_view, held);

    OK(bj_rules_parse("8D", rules, sizeof *rules));
    OK(bj_round_create(rules, &round));
    FILLS(bj_round_rules(round, rules, sizeof *rules), rules);
    CHECK(rules->decks == 8);
    OK(bj_round_deal(round, &bet, &bankroll, 1));
    for (int i = 0; i < 3; ++i) OK(bj_round_give(round, cards[i]));
    OK(bj_round_peek(round, 0));
    FILLS(bj_round_hand(round, hand, sizeof *hand), hand);
    CHECK(hand->value == 19);
    OK(bj_round_act(round, BJ_ACTION_STAND));
    OK(bj_round_give(round, cards[3]));
    FILLS(bj_round_view(round, view, sizeof *view), view);
    CHECK(view->over && view->turn_seat == BJ_NONE);
    FILLS(bj_round_dealer_view(round, dealer, sizeof *dealer), dealer);
    CHECK(dealer->value == 18);
    FILLS(bj_round_seat_view(round, 0, seat, sizeof *seat), seat);
    CHECK(seat->net == 10 && seat->bankroll == 110);
    FILLS(bj_round_hand_view(round, 0, 0, held, sizeof *held), held);
    CHECK(held->outcome == BJ_OUTCOME_WIN && held->stake == 10);
    OK(bj_round_free(round));
}

static void analysis(void) {
    const int32_t shoe[BJ_CARD_VALUES] = {4, 4, 4, 4, 4, 4, 4, 4, 4, 16};
    const char* code;
    bj_analyzer* analyzer;
    bj_strategy* chart;
    GUARDED(bj_rules, rules);
    GUARDED(bj_action_values, values);
    GUARDED(bj_dealer_odds, odds);

    OK(bj_rules_defaults(rules, sizeof *rules));
    OK(bj_analyzer_create(rules, &analyzer));
    FILLS(bj_analyzer_values(analyzer, "T 6", "T", values, sizeof *values), values);
    CHECK(values->best == BJ_ACTION_HIT && values->legal_actions == 13);
    NEAR(values->values[BJ_ACTION_HIT], -0.5347);
    OK(bj_analyzer_free(analyzer));
    OK(bj_analyzer_create_with_shoe(rules, shoe, &analyzer));
    FILLS(bj_analyzer_dealer(analyzer, "6", odds, sizeof *odds), odds);
    NEAR(odds->bust, 0.4208);
    OK(bj_analyzer_free(analyzer));
    OK(bj_strategy_basic(rules, &chart));
    OK(bj_strategy_cell(chart, "soft 18", "3", &code));
    CHECK(strcmp(code, "Ds") == 0);
    OK(bj_strategy_free(chart));
}

int main(void) {
    hands();
    rules();
    game();
    own_cards();
    analysis();
    return 0;
}
