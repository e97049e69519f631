#pragma once

// The one table of the words in which players write rules. base/spelling.hpp has its notation.

#include <array>
#include <cstdint>
#include <string_view>

namespace blackjack::detail {

/// How a phrase's `sets` and numbers are to be read.
enum class Says : std::uint8_t {
    fields,       // `sets` is settings, with # for each number.
    game,         // `sets` names a preset or a variant.
    odds,         // What a natural pays, though nothing says so.
    payout,       // The same, said outright.
    ratio,        // 6/5 is odds, and 4.5/6 a penetration.
    penetration,  // A share or a percentage, without its sign.
    decks_dealt,
    decks_cut,  // A number or a fraction, and as many more as `sets` says.
    cards_cut,
    percent_cut,
    splits,   // One fewer than the hands.
    refusal,  // `sets` says why.
};

struct RulePhrase {
    std::string_view spellings;
    std::string_view sets;
    std::string_view denied = {};   // What "no" before it sets. If empty, it cannot be denied.
    std::string_view implies = {};  // Holds unless another word sets the field.
    Says says = Says::fields;
};

inline constexpr std::string_view sets_nothing = " ";

constexpr RulePhrase phrase(Says says, std::string_view spellings, std::string_view sets = {}) {
    return {spellings, sets, {}, {}, says};
}

/// Left out before the phrases are looked for.
inline constexpr std::string_view filler_words =
    "the, is, are, be, and, with, w/, on, may, can, must, do, does, will, you, players, player, "
    "only, but, about, approx, around, down, up, rules, game, table, showing";

inline constexpr std::string_view denials_before =
    "no, not, non, never, without, w/o, w/out, cannot, can' t, cant, doesn' t, don' t";
inline constexpr std::string_view denials_after =
    "(not|never) (allowed|permitted|offered|available), disallowed, unavailable, prohibited";
inline constexpr std::string_view approvals_after =
    "allowed, permitted, offered, available, ok, yes, y, true";
inline constexpr std::string_view answers_no = "no, n, none, false, off, n/a";
inline constexpr std::string_view answers_yes = "yes, y, true";

// With either of the first two, the third is early surrender that is late against an ace.
inline constexpr std::string_view late_surrender = "surrender=late";
inline constexpr std::string_view late_surrender_to_ace = "surrender_to_ace=late";
inline constexpr std::string_view early_surrender_to_ten = "surrender=early surrender_to_ace=none";

/// The longest match wins, and of two as long, the first.
inline constexpr auto rule_phrases = std::to_array<RulePhrase>({
    // The shoe
    {"(a|an|) # (d|dk|dks|deck|decks), (number of|) decks #", "decks=#"},
    {"sd, (a|) single deck", "decks=1"},
    {"dd, (a|) double deck", "decks=2"},
    {"(infinite|inf|unlimited) (deck|decks|shoe), decks infinite", "decks=0"},
    {"# (%|percent) (pen|penetration|dealt|), (deck|) (pen|penetration) (of|) # (%|percent), "
     "# (%|percent) (deck|shoe) (pen|penetration), "
     "(shuffle|shuffles|shuffled|cut|cut card) (at|after) # (%|percent)",
     "penetration=#%"},
    phrase(Says::penetration, "(deck|) (pen|penetration) #, # (pen|penetration)"),
    phrase(Says::ratio,
           "(pen|penetration|) # / #, # (/|out of|of) # (deck|decks|) (pen|penetration|dealt), "
           "(pen|penetration|) ~ (/|out of|of) # (d|deck|decks), (pen|penetration) # (/|out of|of) "
           "# decks"),
    phrase(Says::refusal, "#( / |-| to | or )# decks, (# /|) # / # / # (deck|decks)",
           "is more than one number of decks: give one, as in 6D, and a penetration as 75%"),
    phrase(Says::decks_dealt,
           "# (deck|decks) (dealt|pen|penetration) !, ~ (deck|decks) (dealt|pen|penetration), "
           "(deals|dealt|pen|penetration) # (deck|decks)"),
    phrase(Says::decks_cut,
           "(cut|cuts|cutting) (off|) # (deck|decks|), # (deck|decks|) cut (off|) !, "
           "~ (d|deck|decks|) cut (off|), (cut|cuts|cutting) (off|) # / # (of|) (a|) deck, "
           "# / # (of|) (a|) deck cut (off|)"),
    {"(cut|cuts|cutting) (off|) (half|# 1/2|# a half) (a|) (deck|decks), "
     "(half|# 1/2|# a half) (a|) (deck|decks) cut (off|)",
     "0.5",
     {},
     {},
     Says::decks_cut},
    phrase(Says::cards_cut, "(cut|cuts|cutting) (off|) # cards, # cards cut (off|)"),
    phrase(Says::percent_cut, "(cut|cuts|cutting) off # (%|percent), # (%|percent) cut off !"),
    phrase(Says::refusal,
           "(cut|cuts|cutting) (off|) #( / |-| to | or )# (decks|), "
           "(cut|cuts|cutting) (off|) # (1/4|3/4) (decks|)",
           "is unclear: write the decks behind the cut card as one number, as in cut 1.5"),
    {"csm, continuous (shuffle|shuffler|shuffling) (machine|), "
     "(shuffle|shuffled|shuffles) (after|) (each|every) (hand|round)",
     "penetration=0", sets_nothing},
    {"(burn|burns) # (card|cards|), # (card|cards) (burned|burnt), # burn (card|cards)", "burn=#"},

    // The dealer
    {"s 17, (stand|stands|stay|stays) (a|all|) (soft|s|) (17|17s|17's), soft 17 (stand|stands)",
     "dealer=s17", "dealer=h17"},
    {"h 17, (hit|hits|draw|draws) (a|to|) (soft|s) (17|17s|17's), soft 17 (hit|hits)", "dealer=h17",
     "dealer=s17"},
    {"(stand|stands) (all|) hard (17|17s|17's)", sets_nothing, {}, "dealer=h17"},
    {"enhc, nhc, (european|) no (dealer|) hole (card|cards)", "", sets_nothing,
     "hole_card=none late_natural_takes=all"},
    {"ahc, (american|us|) hole card", "", "hole_card=none", "hole_card=peek"},
    {"(peek|peeks|checks) (for bj|for blackjack|for naturals|), "
     "(peek|peeks|checks) (for bj|for blackjack|) (under|) (an|) (ace|aces|a) (or|/|) (a|) "
     "(ten|tens|10|10s)",
     "", "hole_card=no_peek", "hole_card=peek"},
    {"(peek|peeks|checks) (for bj|for blackjack|) (under|) (an|) (ace|aces)", "hole_card=peek_ace"},
    {"obo, (lose|loses|) original (bet|bets)", "late_natural_takes=original", {}, "hole_card=none"},
    {"obbo, original busted bets", "late_natural_takes=original_and_busted", {}, "hole_card=none"},
    {"bb + 1, busted bets (+|plus) (1|one)",
     "late_natural_takes=busted_plus_one",
     {},
     "hole_card=none"},
    {"22 p, push 22, (pushes 22|22 push|22 pushes)", "push_22=true", "push_22=false"},
    {"dealer wins (all|) (ties|pushes), ties (lose|go to dealer)", "ties=dealer", "ties=push"},
    {"ties push", "ties=push"},

    // Doubling
    {"das, ddas, ds, (dd|dbl|double|doubles|doubling) (allowed|before|) after (a|) "
     "(split|splits|splitting)",
     "double_after_split=true", "double_after_split=false"},
    {"dsa, (dbl|double|doubling) (after|) (split|splitting) aces", "double_split_aces=true",
     "double_split_aces=false"},
    {"doa, doa 2, da 2, d 2, double anything, "
     "(dd|dbl|double|doubles|doubling) (any|any first|first) (2|two|) (card|cards|total|)",
     "double_on=any"},
    {"(d|do|dbl|double|doubles|doubling) (hard|) 9 (to 11|thru 11|through 11|11|/10/11|10 11|), "
     "(d|dbl|double|doubles|doubling) (hard|) 9 (,|) 10 (,|) (or|) 11",
     "double_on=9-11"},
    {"(d|do|dbl|double|doubles|doubling) (hard|) 10 (to 11|or 11|11|/ 11|), "
     "(dbl|double|doubles|doubling) (hard|) 10 (,|) 11",
     "double_on=10-11"},
    {"no (double|doubles|doubling)", "double_on=none"},
    {"dba, (dbl|double|doubling) (any number of|any 2 or more|any two or more) cards",
     "double_cards=any", "double_cards=two"},
    {"ddr, (double|) rescue", "rescue=true", "rescue=false"},
    {"dfl, double for less", "double_for_less=true", "double_for_less=false"},
    phrase(Says::refusal, "(d|do|dbl|double) (7|8|11) (to 11|11|)",
           "is not played: double_on is any, 9-11, 10-11 or none"),
    phrase(Says::refusal, "d (3|4)", "is not played: double_cards is two or any"),
    phrase(Says::refusal, "da",
           "can be read two ways: write DA2 for any two cards, or double_cards=any for more"),

    // Splitting
    phrase(Says::game, "sp 21", "spanish-21"),
    {"sp #, (re|) (split|splits|splitting) (to|into|max|) # hands, (re|) (split|splits) to #, "
     "(max|maximum) # hands, max hands #",
     "max_hands=#"},
    phrase(Says::splits, "spl #, (split|splits) (pairs|) (to|) # times, (max|maximum|) # splits"),
    {"nrs, split once", "max_hands=2"},
    {"split twice", "max_hands=3"},
    {"re (split|splits|splitting) (pairs|)", "", "max_hands=2"},
    {"split (any|) (pair|pairs)", ""},
    {"no (split|splits|splitting)", "max_hands=1"},
    phrase(Says::refusal, "no (split|splitting) (of|) aces",
           "is not played: aces split as other pairs do, and NRSA bars splitting them again"),
    {"rsa (to 4 hands|to 4|), re (split|splits|splitting) (of|) aces (to 4 hands|), aces re split",
     "resplit_aces=true", "resplit_aces=false"},
    {"split aces once, aces split once, aces (not|cannot|can' t) re split", "resplit_aces=false"},
    {"hsa, (hit|hitting|draw to) split aces", "hit_split_aces=true", "hit_split_aces=false"},
    {"(1|one) card (to|after|) (split|splitting) aces, (split|) aces (get|receive|) (1|one) card "
     "(each|)",
     "hit_split_aces=false"},
    {"split (unlike|any|mixed) (tens|10s)", "split_on=value", "split_on=rank"},
    phrase(Says::refusal, "(rs|rsp|re split) # (times|), re split to # times",
           "can count hands or splits: write SP3 for three hands, or SP4 for four"),

    // Surrender and insurance
    {"ls, lsr, lsurr, late (sur|surr|surrender), surrender (,|) late", late_surrender,
     "surrender=none"},
    {"es, esr, (full|) early (sur|surr|surrender), surrender (,|) early", "surrender=early",
     sets_nothing},
    {"es 10, (es|early surrender) (vs|v|against|) (a|) (10|10s|ten|tens), "
     "(es|early surrender) except (vs|v|against) (an|) (a|ace|aces)",
     early_surrender_to_ten, sets_nothing},
    {"ls 10", "surrender=late surrender_to_ace=none"},
    {"sur, surr, surrender", "", "surrender=none", "surrender=late"},
    {"ns, nsr", "surrender=none"},
    {"(ls|late surrender) (vs|v|against) (an|) (a|ace|aces)", late_surrender_to_ace},
    {"no surrender (vs|v|against) (an|) (a|ace|aces)", "surrender_to_ace=none"},
    {"(late|) surrender (except|not) (vs|v|against) (an|) (a|ace|aces)",
     "surrender_to_ace=none",
     {},
     late_surrender},
    {"no surrender after (split|splits|splitting)", "surrender_on=first_two"},
    {"no surrender after (double|doubling)", "rescue=false"},
    {"ins, insurance (pays 2:1|pays 2 to 1|2:1|2 to 1|), (2:1|2 to 1) insurance", "insurance=true",
     "insurance=false"},
    {"even money (offered|allowed|available)", "even_money=true"},
    {"no even money !", "even_money=false"},

    // Money
    phrase(Says::odds, "#:#, # to #"),
    phrase(
        Says::payout,
        "(bj|bjs|black jack|blackjacks|natural|naturals|) (pay|pays|paying|payout) #(:| to | / |-)"
        "#, (bj|black jack|natural|naturals) #(:| to |-)#, #(:| to |-)# "
        "(payout|payouts|payoff|payoffs) (for bj|for blackjack|)"),
    {"3-2", "natural_pays=3:2"},
    {"6-5", "natural_pays=6:5"},
    {"21 e, (bj|black jack|blackjacks|natural|naturals) (pay|pays) even money, even money "
     "(bj|black jack|blackjacks)",
     "natural_pays=1:1"},
    {"21 w, (bj|black jack|natural) always wins", "player_natural=unbeatable"},
    {"# (card|cards) charlie, charlie #", "charlie=#"},
    {"no charlie", "charlie=0"},
    {"(limits|) $ # (to|/|) $ #, (limits|) $ #(-| to )#, limits # (to|) #", "min_bet=# max_bet=#"},
    {"(limits|) $ # (to|/|) $ # k, (limits|) $ #(-| to )# k", "min_bet=# max_bet=#000"},
    {"$ # (min|minimum|) (bet|), (min|minimum) (bet|) ($|) #, # (min|minimum) (bet|)", "min_bet=#"},
    {"($|) # (max|maximum) (bet|), (max|maximum) (bet|) ($|) #", "max_bet=#"},
    {"side (bet|bets)", "", "side_bet=none"},

    // Other names of games
    phrase(Says::game, "(las vegas|) strip, lvs", "vegas-strip"),
    phrase(Says::game, "las vegas downtown, downtown (las vegas|vegas|)", "vegas-downtown"),
    phrase(Says::game, "ac", "atlantic-city"),
    phrase(Says::game, "spanish", "spanish-21"),
    phrase(Says::game, "switch", "blackjack-switch"),
    phrase(Says::game, "de, dx", "double-exposure"),
    phrase(Says::game, "sf 21, super fun", "super-fun-21"),
    phrase(Says::refusal, "(las|) vegas", "names two games: write vegas-strip or vegas-downtown"),

    // What surveys note, and no hand's result depends on
    {"nm, nms, nmse, mid shoe (entry|), shoe, pitch, hand (held|dealt|shuffle|shuffled), asm, "
     "(auto|automatic) (shuffle|shuffler)",
     "", sets_nothing},
    {"dealer, bj, black jack, (draw|draws|hit|hits) (to|) 16", ""},
    phrase(Says::refusal, "(house|) (edge|advantage) # %, # % (house|) (edge|advantage)",
           "is no rule, but what the rules come to: leave it out"),
    phrase(Says::refusal, "(bet|) spread #(:|-| to )#, #(:|-| to )# (bet|) spread",
           "is a player's bet spread, and no rule: leave it out"),
});

}  // namespace blackjack::detail
