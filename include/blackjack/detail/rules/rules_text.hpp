#pragma once

// Makes rules of the statements in rules text.

#include <string>
#include <string_view>
#include <vector>

#include "rule_statements.hpp"

namespace blackjack::detail {

/// Gathers what the statements of one text say, and refuses those that disagree.
class RulesReader {
public:
    BLACKJACK_NOINLINE Result<Rules> read(std::string_view text) {
        if (text.size() > max_text_size) {
            return invalid("the text of the rules is longer than 1 MiB");
        }
        if (Status status = read_statements(text, statements_); !status) return status;
        join_surrenders();
        for (const Statement& said : statements_) {
            if (Status status = hear(said); !status) return status;
        }
        if (implied_.find("hole_card=peek") != std::string::npos &&
            implied_.find("hole_card=none") != std::string::npos) {
            return invalid("two values for hole_card: the dealer both peeks and has no hole card");
        }
        Rules rules;
        if (Status status = apply(rules); !status) return status;
        for (const Statement& said : statements_) {
            if (Status status = place_cut_card(said, rules); !status) return status;
        }
        if (Status status = validate(rules); !status) return status;
        return rules;
    }

    /// A line for each statement that was legal, but surely a slip. Printed rules have none.
    const std::string& warnings() const { return warnings_; }

private:
    struct Setting {
        std::string_view word;
        std::string value;
    };

    static double number(std::string_view digits) {
        const Result<double> value = read_value<double>({}, digits);
        return value ? *value : 0;
    }

    void join_surrenders() {
        bool late = false;
        bool early = false;
        const auto is_late = [](const Statement& said) {
            return (said.sets == late_surrender || said.sets == late_surrender_to_ace) &&
                   said.typed.find('=') == std::string::npos;
        };
        for (const Statement& said : statements_) {
            late = late || is_late(said);
            early = early || said.sets == early_surrender_to_ten;
        }
        for (Statement& said : statements_) {
            if (late && early && (is_late(said) || said.sets == early_surrender_to_ten)) {
                said.sets = "surrender=early surrender_to_ace=late";
            }
        }
    }

    BLACKJACK_NOINLINE Status hear(const Statement& said) {
        // OBO only suggests that there is no hole card, and "dealer peeks" says otherwise.
        std::string& layer = said.sets.empty() ? implied_ : suggested_;
        if (!said.implies.empty()) layer.append(" ").append(said.implies);
        const double first = number(said.first);
        switch (said.says) {
            case Says::fields: return set_pairs(said.typed, said.sets);
            case Says::game: return choose_game(said.sets);
            case Says::odds:
            case Says::payout: return set_odds(said);
            case Says::ratio: return set_ratio(said);
            case Says::penetration:
                if (first > 1 && first <= max_decks) {
                    return invalid(Quoted{said.typed}, " can be decks dealt or decks cut off: ",
                                   "write 75%, 4.5/6 or cut 1.5");
                }
                return set(said.typed, "penetration", first > 1 ? said.first + '%' : said.first);
            case Says::splits:
                if (said.first != "1" && said.first != "2" && said.first != "3") {
                    return invalid(Quoted{said.typed}, ": a seat splits 1, 2 or 3 times at most");
                }
                return set(said.typed, "max_hands", write_value(static_cast<int>(first) + 1));
            case Says::percent_cut: return set_dealt(said, (100 - first) / 100);
            case Says::refusal: return invalid(Quoted{said.typed}, " ", said.sets);
            case Says::decks_dealt:
            case Says::decks_cut:
            case Says::cards_cut: break;  // These wait until the shoe's size is known.
        }
        return {};
    }

    /// Later layers win: the preset, what is suggested, what is implied, and what is set outright.
    BLACKJACK_NOINLINE Status apply(Rules& rules) const {
        for (std::string_view layer :
             {preset_.changes, std::string_view(suggested_), std::string_view(implied_)}) {
            for (auto pair = take_word(layer); !pair.empty(); pair = take_word(layer)) {
                const RuleField* field = find_rule_field(take_until(pair, "="));
                if (Status status = field->set(rules, pair); !status) return status;
            }
        }
        for (std::size_t i = 0; i < rule_fields.size(); ++i) {
            if (settings_[i].word.empty()) continue;
            if (Status status = rule_fields[i].set(rules, settings_[i].value); !status)
                return status;
        }
        if (!side_bets_.empty()) rules.side_bets = side_bets_;
        return {};
    }

    BLACKJACK_NOINLINE Status choose_game(std::string_view name) {
        for (const Preset& preset : named_games) {
            if (preset.name != name) continue;
            if (!preset_.name.empty() && preset_.name != name) {
                return invalid("two presets: ", preset_.name, " and ", name);
            }
            preset_ = preset;
            return {};
        }
        return add_side_bet(name);
    }

    BLACKJACK_NOINLINE Status set_odds(const Statement& said) {
        const double win = number(said.first);
        const double stake = number(said.second);
        const std::string odds = said.first + ':' + said.second;
        if (win < stake || (said.says == Says::odds && win > 3 * stake)) {
            warn(said.typed, "what a natural pays, not as a bet spread", "natural_pays=" + odds);
        }
        return set(said.typed, "natural_pays", odds);
    }

    BLACKJACK_NOINLINE Status set_ratio(const Statement& said) {
        const double dealt = number(said.first);
        const double decks = number(said.second);
        const bool bare = after_any_of(said.typed, "0123456789./ ").empty();
        if (bare && dealt > decks) return set_odds(said);
        if (dealt >= decks || decks > max_decks) {
            return invalid(Quoted{said.typed},
                           " is neither odds, as 6/5 is, nor the decks dealt, as 4.5/6 is");
        }
        // 3/4 is any shoe's share, 7/8 most likely counts decks, and 6.5/8 surely does.
        if (said.first.find('.') != std::string::npos) {
            if (Status status = set(said.typed, "decks", said.second); !status) return status;
        } else if (said.second == "8") {
            implied_ += " decks=8";
        }
        return set_dealt(said, dealt / decks);
    }

    BLACKJACK_NOINLINE Status place_cut_card(const Statement& said, Rules& rules) {
        const bool cards = said.says == Says::cards_cut;
        if (!cards && said.says != Says::decks_cut && said.says != Says::decks_dealt) return {};
        const double shoe = rules.decks * (cards ? rules.pack.size() : 1);
        const double per = said.second.empty() ? 1 : number(said.second);
        const double part = per > 0 ? (number(said.first) / per) + number(said.sets) : shoe;
        if (part >= shoe) {
            return invalid(Quoted{said.typed}, " does not fit a shoe of decks=", rules.decks);
        }
        rules.penetration = (said.says == Says::decks_dealt ? part : shoe - part) / shoe;
        return set_dealt(said, rules.penetration);
    }

    BLACKJACK_NOINLINE Status set_dealt(const Statement& said, double share) {
        const std::string text = write_value(share);
        if (share < 0.4) {
            warn(said.typed, "dealing less than half of the shoe", "penetration=" + text);
        }
        return set(said.typed, "penetration", text);
    }

    BLACKJACK_NOINLINE Status set_pairs(std::string_view word, std::string_view pairs) {
        for (auto pair = take_word(pairs); !pair.empty(); pair = take_word(pairs)) {
            const std::string_view name = take_until(pair, "=");
            if (Status status = set(word, name, pair); !status) return status;
        }
        return {};
    }

    BLACKJACK_NOINLINE Status set(std::string_view word, std::string_view name,
                                  std::string_view text) {
        if (names_side_bets(name)) return add_side_bet(text);
        const RuleField* field = find_rule_field(name);
        Rules alone;
        if (Status status = field->set(alone, plain_value(*field, text)); !status) {
            if (word.find('=') != std::string_view::npos) return status;
            return invalid(Quoted{word}, ": ", status.message());
        }
        Setting& setting = settings_[static_cast<std::size_t>(field - rule_fields.data())];
        std::string value = field->text(alone);
        if (!setting.word.empty() && setting.value != value) {
            return invalid("two values for ", field->name, ": ", Quoted{setting.word}, " and ",
                           Quoted{word});
        }
        const double share = alone.penetration;
        if (text.ends_with('%') && ((share > 0 && share < 0.1) || (share > 0.98 && share < 1))) {
            warn(word, "the penetration, not as a house edge or a return", "penetration=" + value);
        }
        setting = {word, std::move(value)};
        return {};
    }

    /// Yes and no, in the field's own words.
    BLACKJACK_NOINLINE static std::string_view plain_value(const RuleField& field,
                                                           std::string_view text) {
        const auto is = [&](std::string_view word) { return equal_ignoring_case(text, word); };
        const bool yes = is("yes") || is("on");
        if (!yes && !is("no") && !is("off")) return text;
        const std::string usual = field.text({});
        if (usual == "true" || usual == "false") return yes ? "true" : "false";
        return usual == "none" && !yes ? "none" : text;
    }

    /// The one field that words add to.
    BLACKJACK_NOINLINE Status add_side_bet(std::string_view text) {
        if (equal_ignoring_case(text, "none")) {
            no_side_bets_ = true;
        } else if (Status status = side_bets_.add(text); !status) {
            return status;
        }
        if (!no_side_bets_ || side_bets_.empty()) return {};
        return invalid("two values for side_bets: none and ", side_bets_[0].name().c_str());
    }

    BLACKJACK_NOINLINE void warn(std::string_view typed, std::string_view read_as,
                                 std::string_view setting) {
        warnings_.append("\"").append(typed).append("\" is read as ").append(read_as);
        warnings_.append("; if you mean that, write ").append(setting).append("\n");
    }

    std::vector<Statement> statements_;
    Preset preset_ = {};
    std::string suggested_;
    std::string implied_;
    std::vector<Setting> settings_ = std::vector<Setting>(rule_fields.size());
    bool no_side_bets_ = false;
    SideBets side_bets_;
    std::string warnings_;
};

}  // namespace blackjack::detail
