#pragma once

// Reads rules text.

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "field_text.hpp"
#include "presets.hpp"

namespace blackjack::detail {

struct Shorthand {
    std::string_view word;
    std::string_view sets;
    std::string_view implies = {};  // Holds unless another word sets the field.
};

inline constexpr std::array<Shorthand, 29> shorthands{{
    {"SD", "decks=1"},
    {"DD", "decks=2"},
    {"S17", "dealer=s17"},
    {"H17", "dealer=h17"},
    {"DAS", "double_after_split=true"},
    {"NDAS", "double_after_split=false"},
    {"DOA", "double_on=any"},
    {"DA2", "double_on=any"},
    {"D2", "double_on=any"},
    {"D9", "double_on=9-11"},
    {"D10", "double_on=10-11"},
    {"SP4", "max_hands=4"},
    {"SP3", "max_hands=3"},
    {"SP2", "max_hands=2"},
    {"SPL3", "max_hands=4"},
    {"SPL2", "max_hands=3"},
    {"SPL1", "max_hands=2"},
    {"RSA", "resplit_aces=true"},
    {"NRSA", "resplit_aces=false"},
    {"HSA", "hit_split_aces=true"},
    {"LS", "surrender=late"},
    {"ES", "surrender=early"},
    {"ES10", "surrender=early surrender_to_ace=none"},
    {"NS", "surrender=none"},
    {"ENHC", "", "hole_card=none late_natural_takes=all"},
    {"OBO", "late_natural_takes=original", "hole_card=none"},
    {"OBBO", "late_natural_takes=original_and_busted", "hole_card=none"},
    {"BB+1", "late_natural_takes=busted_plus_one", "hole_card=none"},
    {"CSM", "penetration=0"},
}};

inline constexpr auto named_games = [] {
    std::array<Preset, presets.size() + variants.size()> all;
    std::copy(variants.begin(), variants.end(),
              std::copy(presets.begin(), presets.end(), all.begin()));
    return all;
}();

/// The words of rules text, without comments, and with "a = b" and "6 decks" each made one word.
inline std::vector<std::string> rule_words(std::string_view text) {
    std::vector<std::string> words;
    while (!text.empty()) {
        std::string_view line = take_until(text, "\r\n");
        line = line.substr(0, line.find('#'));
        const std::size_t first_of_line = words.size();
        for (auto word = take_word(line); !word.empty(); word = take_word(line)) {
            const bool follows = words.size() > first_of_line;
            const bool unit =
                equal_ignoring_case(word, "decks") || equal_ignoring_case(word, "deck");
            if (follows && (word.front() == '=' || words.back().back() == '=' ||
                            (unit && parse_integer<Money>(words.back())))) {
                words.back() += word;
            } else {
                words.emplace_back(word);
            }
        }
    }
    return words;
}

/// Gathers what the words of one text say, and refuses those that disagree.
class RulesReader {
public:
    Result<Rules> read(std::string_view text) {
        const std::vector<std::string> words = rule_words(text);
        const auto has = [&](std::string_view wanted) {
            return std::any_of(words.begin(), words.end(), [&](const std::string& word) {
                return equal_ignoring_case(word, wanted);
            });
        };
        late_to_ace_only_ = has("ES10") && has("LS");
        for (const std::string& word : words) {
            if (Status status = read_word(word); !status) return status;
        }
        // Later layers win: the preset, then what shorthand implies, then what is set outright.
        Rules rules;
        if (preset_ != nullptr) layers_.insert(layers_.begin(), preset_->changes);
        for (std::string_view layer : layers_) {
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
        if (Status status = validate(rules); !status) return status;
        return rules;
    }

private:
    struct Setting {
        std::string_view word;
        std::string value;
    };

    Status read_word(std::string_view word) {
        if (word.find('=') != std::string_view::npos) return set_pairs(word, word);
        for (const Preset& preset : named_games) {
            if (!equal_ignoring_case(word, preset.name)) continue;
            if (preset_ != nullptr && preset_ != &preset) {
                return invalid("two presets: ", preset_->name, " and ", preset.name);
            }
            preset_ = &preset;
            return {};
        }
        for (const std::string_view name : built_in_side_bet_names) {
            if (equal_ignoring_case(word, name)) return set(word, "side_bet", name);
        }
        for (const Shorthand& shorthand : shorthands) {
            if (!equal_ignoring_case(word, shorthand.word)) continue;
            if (late_to_ace_only_ && (shorthand.word == "ES10" || shorthand.word == "LS")) {
                return set_pairs(word, "surrender=early surrender_to_ace=late");
            }
            if (!shorthand.implies.empty()) layers_.push_back(shorthand.implies);
            return set_pairs(word, shorthand.sets);
        }
        if (word.ends_with('%')) return set(word, "penetration", word);
        const std::size_t digits = (std::min)(word.find_first_not_of("0123456789"), word.size());
        const std::string unit = lower_case(word.substr(digits));
        if (digits > 0 && unit.starts_with(':')) return set(word, "natural_pays", word);
        if (digits > 0 && (unit == "d" || unit == "deck" || unit == "decks")) {
            return set(word, "decks", word.substr(0, digits));
        }
        return unknown(word);
    }

    Status set_pairs(std::string_view word, std::string_view pairs) {
        for (auto pair = take_word(pairs); !pair.empty(); pair = take_word(pairs)) {
            const std::string_view name = take_until(pair, "=");
            if (Status status = set(word, name, pair); !status) return status;
        }
        return {};
    }

    Status set(std::string_view word, std::string_view name, std::string_view text) {
        if (equal_ignoring_case(name, "side_bet") || equal_ignoring_case(name, "side_bets")) {
            return add_side_bet(text);
        }
        const RuleField* field = find_rule_field(name);
        if (field == nullptr) return unknown(name.empty() ? word : name);
        Rules alone;
        if (Status status = field->set(alone, text); !status) {
            if (word.find('=') != std::string_view::npos) return status;
            return invalid(Quoted{word}, ": ", status.message());
        }
        Setting& setting = settings_[static_cast<std::size_t>(field - rule_fields.data())];
        std::string value = field->text(alone);
        if (!setting.word.empty() && setting.value != value) {
            return invalid("two values for ", field->name, ": ", Quoted{setting.word}, " and ",
                           Quoted{word});
        }
        setting = {word, std::move(value)};
        return {};
    }

    /// The one field that words add to.
    Status add_side_bet(std::string_view text) {
        if (equal_ignoring_case(text, "none")) {
            no_side_bets_ = true;
        } else if (Status status = side_bets_.add(text); !status) {
            return status;
        }
        if (!no_side_bets_ || side_bets_.empty()) return {};
        return invalid("two values for side_bets: none and ", side_bets_[0].name().c_str());
    }

    static Status unknown(std::string_view word) {
        if (const RuleField* field = find_rule_field(word)) {
            return invalid(Quoted{word}, " needs a value, as in ", field->name, "=",
                           field->text({}));
        }
        if (std::all_of(word.begin(), word.end(), is_digit)) {
            return invalid(
                "unknown rule ", Quoted{word},
                "; a comma parts words, so write numbers as 0.75 or 1000, and decks as 6D");
        }
        if (word.find('/') != std::string_view::npos) {
            return invalid("unknown rule ", Quoted{word},
                           "; part the rules with spaces, as in 6D H17");
        }
        for (const Preset& preset : named_games) {
            if (!preset.name.starts_with(lower_case(word) + '-')) continue;
            return invalid("unknown rule ", Quoted{word}, "; did you mean ", preset.name, "?");
        }
        std::vector<std::string_view> known(built_in_side_bet_names.begin(),
                                            built_in_side_bet_names.end());
        for (const Shorthand& shorthand : shorthands) known.push_back(shorthand.word);
        for (const Preset& preset : named_games) known.push_back(preset.name);
        for (const RuleField& field : rule_fields) known.push_back(field.name);
        return invalid("unknown rule ", Quoted{word}, suggestion(word, known));
    }

    const Preset* preset_ = nullptr;
    bool late_to_ace_only_ = false;
    bool no_side_bets_ = false;
    SideBets side_bets_;
    std::vector<std::string_view> layers_;
    std::vector<Setting> settings_ = std::vector<Setting>(rule_fields.size());
};

}  // namespace blackjack::detail
