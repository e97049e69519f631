#pragma once

// Matches a phrase in any of its spellings.
//
// Spellings are in lower case, with ", " between them. In each,
//   a space    stands for any gap, or none: "h 17" is also "h17", "h-17" and "h: 17"
//   : and -    may have spaces round them
//   (a|b|)     is one of these. Brackets do not nest
//   #          is a number, in digits or as a word, and ~ is one with a decimal point
//   !          is the end of a clause

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

#include "compiler.hpp"
#include "text.hpp"

namespace blackjack::detail {

struct SpellingMatch {
    std::size_t length = 0;  // 0 if nothing matched.
    std::array<std::string_view, 2> numbers = {};
};

constexpr bool is_letter_or_digit(char c) { return is_digit(c) || (c >= 'a' && c <= 'z'); }

constexpr std::string_view after_any_of(std::string_view text, std::string_view skipped) {
    return text.substr((std::min)(text.find_first_not_of(skipped), text.size()));
}

struct Numeral {
    std::string_view word;
    std::string_view digits;
};

inline constexpr auto numerals = std::to_array<Numeral>({{"one", "1"},
                                                         {"two", "2"},
                                                         {"three", "3"},
                                                         {"four", "4"},
                                                         {"five", "5"},
                                                         {"six", "6"},
                                                         {"seven", "7"},
                                                         {"eight", "8"},
                                                         {"nine", "9"},
                                                         {"ten", "10"},
                                                         {"eleven", "11"},
                                                         {"twelve", "12"}});

/// Takes a number off the front of `text`, and returns its digits. They are empty if there is none.
inline std::string_view take_number(std::string_view& text) {
    const std::string_view digits =
        text.substr(0, text.size() - after_any_of(text, "0123456789.").size());
    if (digits != "." && !digits.empty() && digits.find('.') == digits.rfind('.')) {
        text.remove_prefix(digits.size());
        return digits;
    }
    for (const auto& [word, number] : numerals) {
        if (!text.starts_with(word)) continue;
        text.remove_prefix(word.size());
        return number;
    }
    return {};
}

/// Finds the longest match at the front of a text in lower case.
class SpellingMatcher {
public:
    explicit SpellingMatcher(std::string_view text) : text_(text) {}

    BLACKJACK_NOINLINE SpellingMatch longest(std::string_view spellings) {
        longest_ = {};
        while (!spellings.empty()) {
            const std::size_t end = (std::min)(spellings.find(", "), spellings.size());
            follow(spellings.substr(0, end), {}, text_, {});
            spellings.remove_prefix((std::min)(end + 2, spellings.size()));
        }
        return longest_;
    }

private:
    /// Matches `pattern` and then `tail` with `rest`. It calls itself once for each bracket.
    // NOLINTNEXTLINE(misc-no-recursion)
    BLACKJACK_NOINLINE void follow(std::string_view pattern, std::string_view tail,
                                   std::string_view rest, SpellingMatch match) {
        while (!pattern.empty() || !tail.empty()) {
            if (pattern.empty()) std::swap(pattern, tail);
            const char wanted = pattern.front();
            pattern.remove_prefix(1);
            if (wanted != '(') {
                if (!take(wanted, rest, match)) return;
                continue;
            }
            std::string_view choices = take_until(pattern, ")");
            if (choices.ends_with('|')) follow({}, pattern, rest, match);
            while (!choices.empty()) follow(take_until(choices, "|"), pattern, rest, match);
            return;
        }
        const std::string_view taken = text_.substr(0, text_.size() - rest.size());
        match.length = taken.find_last_not_of(gaps) + 1;
        if (match.length > longest_.length && ends_word(match.length)) longest_ = match;
    }

    bool take(char wanted, std::string_view& rest, SpellingMatch& match) const {
        switch (wanted) {
            case ' ':
                if (splits_odds(text_.size() - rest.size())) return false;
                rest = after_any_of(rest, gaps);
                return true;
            case ':':
            case '-':
                rest = after_any_of(rest, " ");
                if (!rest.starts_with(wanted)) return false;
                rest = after_any_of(rest.substr(1), " ");
                return true;
            case '!':
                return after_any_of(rest, gaps).find_first_of(",/") == 0 ||
                       after_any_of(rest, gaps).empty();
            case '#':
            case '~': {
                const std::string_view number = take_number(rest);
                match.numbers[match.numbers[0].empty() ? 0 : 1] = number;
                return wanted == '#' ? !number.empty() : number.find('.') != std::string_view::npos;
            }
            default:
                if (!rest.starts_with(wanted)) return false;
                rest.remove_prefix(1);
                return true;
        }
    }

    /// No match ends inside a word, a number, a percentage or odds.
    bool ends_word(std::size_t length) const {
        const std::string_view next = text_.substr(length);
        if (next.empty()) return true;
        if (is_letter_or_digit(next[0]) || next[0] == '.' || next[0] == '%') return false;
        return !splits_odds(length);
    }

    bool splits_odds(std::size_t at) const {
        return at > 0 && at + 1 < text_.size() && is_digit(text_[at - 1]) && text_[at] == ':' &&
               is_digit(text_[at + 1]);
    }

    static constexpr std::string_view gaps = " -_:=";

    std::string_view text_;
    SpellingMatch longest_;
};

/// A bit for each letter and one for the digits. Any other character has them all.
constexpr std::uint32_t initial_bit(char c) {
    if (!is_letter_or_digit(c)) return ~0U;
    return 1U << (is_digit(c) ? 26 : c - 'a');
}

/// The bits of all that a match may start with, so that most phrases need not be tried.
constexpr std::uint32_t initials_of(std::string_view spellings) {
    std::uint32_t initials = 0;
    bool is_first = true;  // Whether all of the spelling so far may match nothing.
    bool first_in_bracket = false;
    bool first_after_bracket = false;
    char before = 0;
    for (const char c : spellings) {
        if (c == '(') {
            first_in_bracket = is_first;
            first_after_bracket = false;
        } else if (c == '|' || c == ')') {
            first_after_bracket = first_after_bracket || is_first;
            is_first = c == '|' ? first_in_bracket : first_after_bracket;
        } else if (c == ' ') {
            is_first = is_first || before == ',';
        } else if (std::exchange(is_first, false)) {
            initials |= initial_bit(c == '#' || c == '~' ? '0' : c);
            for (std::size_t i = 0; c == '#' && i < numerals.size(); ++i) {
                initials |= initial_bit(numerals[i].word[0]);
            }
        }
        before = c;
    }
    return initials;
}

inline SpellingMatch match_spelling(std::string_view spellings, std::string_view text) {
    return SpellingMatcher(text).longest(spellings);
}

}  // namespace blackjack::detail
