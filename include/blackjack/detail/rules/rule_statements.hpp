#pragma once

// Cuts rules text into statements: each a `field=value`, a name, or a phrase from the table.

#include <string>
#include <string_view>
#include <vector>

#include "../base/spelling.hpp"
#include "field_text.hpp"
#include "presets.hpp"
#include "rule_words.hpp"

namespace blackjack::detail {

struct Statement {
    std::string typed;
    std::string sets;  // As in RulePhrase, with the numbers filled in.
    std::string_view implies = {};
    Says says = Says::fields;
    std::string first = {};  // The numbers.
    std::string second = {};
};

inline constexpr auto named_games = [] {
    std::array<Preset, presets.size() + variants.size()> all;
    std::copy(variants.begin(), variants.end(),
              std::copy(presets.begin(), presets.end(), all.begin()));
    return all;
}();

inline constexpr auto phrase_initials = [] {
    std::array<std::uint32_t, rule_phrases.size()> all{};
    for (std::size_t i = 0; i < all.size(); ++i) all[i] = initials_of(rule_phrases[i].spellings);
    return all;
}();

inline bool names_side_bets(std::string_view name) {
    return equal_ignoring_case(name, "side_bet") || equal_ignoring_case(name, "side_bets");
}

/// Only full names are suggested. Abbreviations are so short that their neighbours are other rules.
BLACKJACK_NOINLINE inline std::string rule_suggestion(std::string_view word) {
    std::array<std::string_view, field_count + named_games.size() + built_in_side_bets.size()>
        known;
    std::size_t next = 0;
    for (const RuleField& field : rule_fields) known[next++] = field.name;
    for (const Preset& game : named_games) known[next++] = game.name;
    for (const std::string_view name : built_in_side_bets) known[next++] = name;
    return suggestion(word, known);
}

/// Looking no further ahead or back than this keeps a long text quick to read.
inline constexpr std::size_t longest_phrase = 80;

/// What the phrases are looked for in. Each byte keeps its place, so that messages can quote what
/// was typed. Whatever ends a clause becomes a comma.
BLACKJACK_NOINLINE inline std::string plain_prose(std::string_view typed) {
    std::string text = lower_case(typed);
    const auto replace = [&](std::string_view marks, char plain) {
        while (!marks.empty()) {
            const std::string_view mark = take_until(marks, " ");
            for (auto at = text.find(mark); at != std::string::npos; at = text.find(mark, at)) {
                text.replace(at, mark.size(), mark.size(), ' ')[at] = plain;
            }
        }
    };
    replace("\xE2\x80\x93 \xE2\x80\x94 \xE2\x80\x91", '-');  // Dashes.
    replace("\xE2\x82\xAC \xC2\xA3", '$');                   // Euro, pound.
    replace("\xE2\x80\xA2 \xC2\xB7 \xE2\x80\x9C \xE2\x80\x9D | ( ) [ ] \" ! ",
            ',');  // Bullets, quotes.
    replace("* & ` ~", ' ');
    replace("\xE2\x80\x99", '\'');  // A curly apostrophe.
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::string_view rest = std::string_view(text).substr(at);
        const bool ends_word = rest.size() == 1 || rest[1] == ' ' || rest[1] == ',';
        if (rest[0] == '.' && ends_word) text[at] = ',';
        if (at > 0 && text[at - 1] != ' ' && text[at - 1] != ',') continue;
        // Unlike the dash of a list, "-DAS" may be a denial, and "-1" is a number.
        const bool minus =
            rest[0] == '-' && !ends_word && (is_letter_or_digit(rest[1]) || rest[1] == '.');
        const bool in_range = minus && at >= 2 && is_digit(text[at - 2]) && is_digit(rest[1]);
        if (minus && !in_range) text[at] = '?';
        const std::size_t filler = is_letter_or_digit(rest[0]) ? rest.find_first_of(" ,:") : 0;
        std::string_view word = rest.substr(0, filler);
        if (word.ends_with('.')) word.remove_suffix(1);
        if (!word.empty() && match_spelling(filler_words, word).length == word.size()) {
            text.replace(at, word.size(), word.size(), ' ');
        }
    }
    return text;
}

/// Reads a run of words that holds no `field=value`.
class ProseReader {
public:
    explicit ProseReader(std::string_view typed) : typed_(typed), text_(plain_prose(typed)) {}

    BLACKJACK_NOINLINE Status read(std::vector<Statement>& statements) {
        std::size_t at = skip(0, " ,-:");
        while (at < text_.size()) {
            Found found = phrase_at(at);
            const Found denied = denied_phrase_at(at);
            if (denied.end > found.end) {
                if (Status status = check_what_is_denied(at, denied); !status) return status;
                found = denied;
            }
            if (found.end == 0) return unknown(at);
            if (Status status = read_answer(at, found); !status) return status;
            statements.push_back(statement(at, found));
            last_ = found;
            at = skip(found.end, " ,-:/+");
        }
        return {};
    }

private:
    struct Found {
        std::size_t end = 0;  // 0 if nothing was found.
        RulePhrase phrase = {};
        std::array<std::string_view, 2> numbers = {};
        bool denied = false;
        bool is_one_word = false;
    };

    std::string_view from(std::size_t at) const { return std::string_view(text_).substr(at); }

    std::size_t skip(std::size_t at, std::string_view marks) const {
        return text_.size() - after_any_of(from(at), marks).size();
    }

    std::size_t length_of(std::string_view spellings, std::size_t at) const {
        return match_spelling(spellings, from(at)).length;
    }

    BLACKJACK_NOINLINE Found phrase_at(std::size_t at) const {
        Found found;
        const auto consider = [&](const RulePhrase& phrase, std::string_view spellings, bool name) {
            const SpellingMatch match = match_spelling(spellings, from(at));
            const bool one_word = from(at).substr(0, match.length).find(' ') == std::string::npos;
            // dealer-wins-ties is a preset, and with spaces it is one rule.
            const std::size_t to_beat = found.end - (name && one_word && found.end > 0 ? 1 : 0);
            if (match.length == 0 || at + match.length <= to_beat) return;
            found = {at + match.length, phrase, match.numbers, false, one_word};
        };
        const auto consider_name = [&](std::string_view name) {
            if (name[0] != text_[at]) return;
            std::string spelling(name);
            std::replace(spelling.begin(), spelling.end(), '-', ' ');
            consider(phrase(Says::game, name, name), spelling, true);
        };
        const std::uint32_t initial = initial_bit(text_[at]);
        for (std::size_t i = 0; i < rule_phrases.size(); ++i) {
            const RulePhrase& phrase = rule_phrases[i];
            if ((phrase_initials[i] & initial) != 0) consider(phrase, phrase.spellings, false);
        }
        for (const Preset& game : named_games) consider_name(game.name);
        for (const std::string_view name : built_in_side_bets) consider_name(name);
        return found;
    }

    /// "no DAS", "NDAS", and the second half of "no DAS or RSA".
    BLACKJACK_NOINLINE Found denied_phrase_at(std::size_t at) const {
        const std::size_t also = last_.denied && last_.is_one_word ? length_of("or, nor", at) : 0;
        std::size_t denial = (std::max)(length_of(denials_before, at), also);
        if (denial == 0 && from(at).starts_with('n')) denial = from(at).starts_with("no") ? 2 : 1;
        Found found = denial > 0 ? phrase_at(skip(at + denial, " -_")) : Found{};
        found.denied = true;
        const bool fits = !found.phrase.denied.empty() && (also == 0 || found.is_one_word);
        return fits ? found : Found{};
    }

    /// "no DAS/RSA" may deny one rule or both, unless slashes part all the rules.
    BLACKJACK_NOINLINE Status check_what_is_denied(std::size_t start, const Found& found) const {
        const bool has_gap =
            from(start).substr(0, found.end - start).find(' ') != std::string_view::npos;
        if (!has_gap || !from(found.end).starts_with('/') || text_.find('/') < start) return {};
        const Found next = phrase_at(found.end + 1);
        return next.phrase.denied.empty() ? Status{} : ambiguous(start, next.end);
    }

    Status ambiguous(std::size_t start, std::size_t end) const {
        return invalid(Quoted{typed_.substr(start, end - start)},
                       " can be read two ways; part the rules with commas");
    }

    /// "DAS allowed", "surrender not offered", "RSA: no".
    BLACKJACK_NOINLINE Status read_answer(std::size_t start, Found& found) const {
        const std::size_t gap = skip(found.end, " -:=?");
        const std::size_t at = typed_.substr(0, gap + 1).ends_with('(') ? skip(gap + 1, " ") : gap;
        if (const std::size_t yes = length_of(approvals_after, at); yes > 0) {
            found.end = at + yes;
            return {};
        }
        if (found.phrase.denied.empty()) return {};
        const std::size_t two_answers = end_of_two_answers(at);
        if (found.denied) return two_answers == 0 ? Status{} : ambiguous(start, two_answers);
        std::size_t no = length_of(denials_after, at);
        if (no > 0 && is_joined_to_last(start)) {
            return invalid(Quoted{typed_.substr(start, at + no - start)},
                           " may also deny the rule before it; part the rules with commas");
        }
        if (no == 0) {
            no = length_of(answers_no, at);
            // With more in its clause, "no" denies what follows, unless both are labels.
            std::string_view after = from(skip(at + no, " ")).substr(0, longest_phrase);
            const std::string_view clause = two_answers > 0 ? "" : take_until(after, ",/");
            const bool label = from(found.end).starts_with(':');
            if (no == 0 || (!clause.empty() && !label)) return {};
            if (!clause.empty() && clause.find(": ") == std::string_view::npos) {
                return ambiguous(start, skip(at + no, " ") + clause.size());
            }
        }
        found.end = at + no;
        found.denied = true;
        return {};
    }

    /// Of "no LS yes", where the "no" can only answer the rule before it. Otherwise 0.
    BLACKJACK_NOINLINE std::size_t end_of_two_answers(std::size_t at) const {
        const std::size_t no = length_of(answers_no, at);
        if (no == 0) return 0;
        const Found next = phrase_at(skip(at + no, " "));
        if (next.end == 0) return 0;
        const std::size_t answer = skip(next.end, " -");
        const std::size_t yes = length_of(answers_yes, answer);
        return yes > 0 ? answer + yes : 0;
    }

    /// As in "RSA and LS", where what follows may hold for both.
    bool is_joined_to_last(std::size_t start) const {
        const std::string_view gap = typed_.substr(last_.end, start - last_.end);
        const bool joined = equal_ignoring_case(gap, " and ") || gap == " & ";
        return joined && !last_.denied && !last_.phrase.denied.empty() &&
               !last_.phrase.sets.starts_with("dealer=");
    }

    BLACKJACK_NOINLINE Statement statement(std::size_t start, const Found& found) const {
        Statement said{std::string(typed_.substr(start, found.end - start)),
                       std::string(found.denied ? found.phrase.denied : found.phrase.sets),
                       found.denied ? std::string_view() : found.phrase.implies,
                       found.phrase.says,
                       std::string(found.numbers[0]),
                       std::string(found.numbers[1])};
        for (const std::string_view number : found.numbers) {
            const std::size_t place = said.sets.find('#');
            if (place != std::string::npos) said.sets.replace(place, 1, number);
        }
        return said;
    }

    BLACKJACK_NOINLINE Status unknown(std::size_t at) const {
        const bool in_list = at > 0 && typed_[at - 1] == '/';
        const std::size_t start = in_list ? at : typed_.find_last_of(' ', at) + 1;
        const std::size_t end = typed_.find_first_of(in_list ? " ,=/" : " ,=", at + 1);
        std::string_view word = typed_.substr(start, end - start);
        if (word.size() > 1 && (word.ends_with(':') || word.ends_with('.'))) word.remove_suffix(1);
        if (const RuleField* field = find_rule_field(word)) {
            return invalid(Quoted{word}, " needs a value, as in ", field->name, "=",
                           field->text({}));
        }
        const std::size_t opens = skip(text_.find_last_of(',', at) + 1, " ");
        const std::size_t closes = (std::min)(text_.find(',', at), text_.size());
        const std::string_view clause = typed_.substr(opens, closes - opens);
        const bool alone = clause.find(' ') == std::string_view::npos;
        if ((alone || typed_.substr(0, start).ends_with(", ")) &&
            std::all_of(word.begin(), word.end(), is_digit)) {
            return invalid(
                "unknown rule ", Quoted{word},
                "; a comma parts words, so write numbers as 0.75 or 1000, and decks as 6D");
        }
        if (word.find('@') != std::string_view::npos) {
            return invalid(
                "unknown rule ", Quoted{word},
                "; a pay table follows bonuses= or side_bet=name/cards/, with no spaces");
        }
        const std::string hint = rule_suggestion(word);
        if (!hint.empty() || alone) {
            return invalid("unknown rule ", Quoted{word}, hint);
        }
        return invalid("unknown rule ", Quoted{word}, " in ", Quoted{clause});
    }

    std::string_view typed_;
    std::string text_;
    Found last_;
};

/// Whether `word` is the rest of the word before it: "a = b", "6 decks", "$1,000".
BLACKJACK_NOINLINE inline bool continues_word(std::string_view before, std::string_view gap,
                                              std::string_view word) {
    if (word.front() == '=' || before.back() == '=') return true;
    if (equal_ignoring_case(word, "decks") || equal_ignoring_case(word, "deck")) {
        return parse_integer<int>(before).value_or(max_decks + 1) <= max_decks;
    }
    if (before.size() > longest_phrase) return false;
    const std::size_t digits = word.size() - after_any_of(word, "0123456789").size();
    const std::size_t sign = before.find_last_not_of("0123456789-");
    return gap == "," && digits == 3 && is_digit(before.back()) && sign != std::string_view::npos &&
           before[sign] == '$';
}

/// The words of a line, each with a comma in front if one stood there.
BLACKJACK_NOINLINE inline std::vector<std::string> rule_words(std::string_view line) {
    std::vector<std::string> words;
    while (true) {
        const std::string_view rest = line;
        std::string word(take_word(line));
        if (word.empty()) return words;
        const std::string_view gap = rest.substr(0, rest.size() - line.size() - word.size());
        if (!words.empty() && continues_word(after_any_of(words.back(), ","), gap, word)) {
            words.back() += word;
            continue;
        }
        // As in a list of settings: "max_hands: 3".
        if (word.ends_with(':') && word.find('_') != std::string::npos) word.back() = '=';
        if (gap.find_first_of(",;") != std::string_view::npos) word.insert(0, 1, ',');
        words.push_back(std::move(word));
    }
}

/// Parts what is run together round the dealer's rule, as in "6DH17DAS".
BLACKJACK_NOINLINE inline std::string parted(std::string_view word) {
    const std::string lower = lower_case(word);
    const std::size_t at = (std::min)(lower.find("h17"), lower.find("s17"));
    std::string words(word);
    if (at == std::string::npos) return words;
    if (is_letter_or_digit(lower[at + 3]) && !is_digit(lower[at + 3])) words.insert(at + 3, " ");
    if (at > 0 && lower[at - 1] == 'd') words.insert(at, " ");
    return words;
}

BLACKJACK_NOINLINE inline Status read_statements(std::string_view text,
                                                 std::vector<Statement>& statements) {
    std::string prose;
    const auto read_prose = [&] {
        const Status status = prose.empty() ? Status() : ProseReader(prose).read(statements);
        prose.clear();
        return status;
    };
    const std::size_t last_dash = text.rfind("\n-");
    const bool is_list = last_dash != std::string_view::npos &&
                         (text.starts_with('-') || text.find("\n-") < last_dash);
    std::string first_word;
    while (!text.empty()) {
        const std::string_view line = after_any_of(take_until(text, "\r\n"), is_list ? "-" : "");
        for (const std::string& marked : rule_words(line.substr(0, line.find('#')))) {
            if (first_word.empty()) first_word = after_any_of(marked, ",");
            std::string_view word = after_any_of(marked, ",(\"");
            word = word.substr(0, word.find_last_not_of(".)\"") + 1);
            const std::size_t equals = word.find('=');
            const std::string_view name = word.substr(0, equals);
            if (equals != std::string_view::npos &&
                (find_rule_field(name) != nullptr || names_side_bets(name))) {
                if (Status status = read_prose(); !status) return status;
                statements.push_back({std::string(word), std::string(word)});
                continue;
            }
            prose.append(marked.starts_with(',') ? ", " : " ")
                .append(parted(after_any_of(marked, ",")));
            if (equals != std::string_view::npos) prose += ',';
        }
        if (Status status = read_prose(); !status) return status;
    }
    // Marks and filler words alone are more likely the name of a file.
    if (statements.empty() && !first_word.empty()) {
        return invalid("unknown rule ", Quoted{first_word});
    }
    return {};
}

}  // namespace blackjack::detail
