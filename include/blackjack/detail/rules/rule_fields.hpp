#pragma once

// The one list of the fields of Rules: each with its name, its range and its text.

#include <array>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <numeric>
#include <string>
#include <string_view>

#include "../base/names.hpp"
#include "../base/text.hpp"

namespace blackjack::detail {

inline constexpr int max_decks = 12;
inline constexpr int max_hands = 4;

// Numbers cross to and from the C library as digits and an exponent, never with a decimal point,
// so that the locale cannot change them.
inline double scaled_digits(const std::string& digits, int exponent) {
    return std::strtod((digits + 'e' + std::to_string(exponent)).c_str(), nullptr);
}

/// The shortest decimal that reads back as `share`, which is from 0 to 1.
inline std::string write_value(double share) {
    if (share <= 0 || share >= 1) return share <= 0 ? "0" : "1";
    for (int precision = 0;; ++precision) {
        std::array<char, 48> printed{};
        std::snprintf(printed.data(), printed.size(), "%.*e", precision, share);
        std::string_view rest = printed.data();
        std::string digits(take_until(rest, "e"));
        std::erase_if(digits, [](char c) { return !is_digit(c); });
        const int exponent = parse_integer<int>(rest).value_or(0);
        if (exponent < 0 && scaled_digits(digits, exponent - precision) == share) {
            return "0." + std::string(static_cast<std::size_t>(-exponent - 1), '0') + digits;
        }
    }
}

inline std::string write_value(bool value) { return value ? "true" : "false"; }
inline std::string write_value(int value) { return std::to_string(value); }
inline std::string write_value(Money value) { return std::to_string(value); }
inline std::string write_value(const HousePolicy& policy) { return to_string(policy); }

inline std::string write_value(Payout payout) {
    const int common = std::gcd(payout.win, payout.stake);
    return std::to_string(payout.win / common) + ':' + std::to_string(payout.stake / common);
}

template <Named Enum>
std::string write_value(Enum value) {
    return std::string(to_string(value));
}

template <class T>
Result<T> read_value(std::string_view field, std::string_view text) {
    if constexpr (Named<T>) {
        return parse_name<T>(field, text);
    } else {
        if (const auto number = parse_integer<T>(text)) return *number;
        return invalid(field, " must be a whole number within its range, not ", Quoted{text});
    }
}

template <>
inline Result<bool> read_value(std::string_view field, std::string_view text) {
    if (equal_ignoring_case(text, "true")) return true;
    if (equal_ignoring_case(text, "false")) return false;
    return invalid(field, " must be true or false, not ", Quoted{text});
}

template <>
inline Result<double> read_value(std::string_view field, std::string_view text) {
    const bool percent = text.ends_with('%');
    std::string_view decimals = text.substr(0, text.size() - (percent ? 1 : 0));
    std::string digits(take_until(decimals, "."));
    digits += decimals;
    if (digits.empty() || !std::all_of(digits.begin(), digits.end(), is_digit)) {
        return invalid(field, " must be from 0 to 1, such as 0.75 or 75%, not ", Quoted{text});
    }
    return scaled_digits(digits, -static_cast<int>(decimals.size()) - (percent ? 2 : 0));
}

template <>
inline Result<HousePolicy> read_value(std::string_view /*field*/, std::string_view text) {
    return HousePolicy::parse(text);
}

template <>
inline Result<Payout> read_value(std::string_view field, std::string_view text) {
    std::string_view rest = text;
    const auto win = parse_integer<int>(take_until(rest, ":"));
    const auto stake = parse_integer<int>(rest);
    if (win && stake) return Payout{*win, *stake};
    return invalid(field, " must be odds such as 3:2, not ", Quoted{text});
}

template <Money Lowest, Money Highest, bool ZeroIsOff = false>
Status check_range(std::string_view field, Money value) {
    if ((value >= Lowest && value <= Highest) || (ZeroIsOff && value == 0)) return {};
    return invalid(field, " must be ", ZeroIsOff ? "0 or " : "", "from ", Lowest, " to ", Highest,
                   ", not ", value);
}

inline Status check_share(std::string_view field, double share) {
    return share >= 0 && share <= 1 ? Status{} : invalid(field, " must be from 0 to 1 (100%)");
}

inline Status check_payout(std::string_view field, Payout payout) {
    if (std::min(payout.win, payout.stake) >= 1 && std::max(payout.win, payout.stake) <= 100) {
        return {};
    }
    return invalid(field, " must be a:b with each from 1 to 100, not ", payout.win, ":",
                   payout.stake);
}

inline constexpr auto check_type = []<class T>(std::string_view field, const T& value) -> Status {
    if constexpr (Named<T>) {
        if (!is_known(value)) return invalid(field, " must be ", one_of(names<T>));
    }
    return {};
};

struct RuleField {
    std::string_view name;
    Status (*read)(std::string_view name, std::string_view text, Rules& into);
    Status (*check)(std::string_view name, const Rules& rules);
    std::string (*write)(const Rules& rules);

    /// Sets the field from its text. After a refusal, `rules` is not to be used.
    Status set(Rules& rules, std::string_view text) const {
        const Status status = read(name, text, rules);
        return status ? check(name, rules) : status;
    }
};

template <auto Member, auto Check = check_type>
constexpr RuleField rule_field(std::string_view name) {
    return {name,
            [](std::string_view field, std::string_view text, Rules& into) {
                const auto value = read_value<std::decay_t<decltype(into.*Member)>>(field, text);
                if (value) into.*Member = *value;
                return value.status();
            },
            [](std::string_view field, const Rules& rules) { return Check(field, rules.*Member); },
            [](const Rules& rules) { return write_value(rules.*Member); }};
}

inline constexpr Money max_money = (std::numeric_limits<Money>::max)();

inline constexpr std::array rule_fields{
    rule_field<&Rules::decks, check_range<0, max_decks>>("decks"),
    rule_field<&Rules::penetration, check_share>("penetration"),
    rule_field<&Rules::burn, check_range<0, 10>>("burn"),
    rule_field<&Rules::dealer>("dealer"),
    rule_field<&Rules::aces>("aces"),
    rule_field<&Rules::dealer_shows, check_range<0, 2>>("dealer_shows"),
    rule_field<&Rules::hole_card>("hole_card"),
    rule_field<&Rules::player_natural>("player_natural"),
    rule_field<&Rules::dealer_natural>("dealer_natural"),
    rule_field<&Rules::natural_pays, check_payout>("natural_pays"),
    rule_field<&Rules::ties>("ties"),
    rule_field<&Rules::stand_on_21>("stand_on_21"),
    rule_field<&Rules::double_on>("double_on"),
    rule_field<&Rules::double_after_split>("double_after_split"),
    rule_field<&Rules::max_hands, check_range<1, max_hands>>("max_hands"),
    rule_field<&Rules::split_on>("split_on"),
    rule_field<&Rules::resplit_aces>("resplit_aces"),
    rule_field<&Rules::hit_split_aces>("hit_split_aces"),
    rule_field<&Rules::double_split_aces>("double_split_aces"),
    rule_field<&Rules::surrender>("surrender"),
    rule_field<&Rules::surrender_to_ace>("surrender_to_ace"),
    rule_field<&Rules::insurance>("insurance"),
    rule_field<&Rules::late_natural_takes>("late_natural_takes"),
    rule_field<&Rules::charlie, check_range<5, 10, true>>("charlie"),
    rule_field<&Rules::push_22>("push_22"),
    rule_field<&Rules::min_bet, check_range<1, max_money>>("min_bet"),
    rule_field<&Rules::max_bet, check_range<1, max_money>>("max_bet"),
};

inline const RuleField* find_rule_field(std::string_view name) {
    for (const RuleField& field : rule_fields) {
        if (equal_ignoring_case(field.name, name)) return &field;
    }
    return nullptr;
}

}  // namespace blackjack::detail

namespace blackjack {

inline Status Rules::validate() const {
    for (const detail::RuleField& field : detail::rule_fields) {
        if (Status status = field.check(field.name, *this); !status) return status;
    }
    if (min_bet > max_bet) {
        return detail::invalid("min_bet ", min_bet, " is above max_bet ", max_bet);
    }
    if (dealer_shows == 1) return {};
    if (hole_card != HoleCard::peek) {
        return detail::invalid("dealer_shows=", dealer_shows, " needs hole_card=peek");
    }
    if (surrender != Surrender::none) {
        return detail::invalid("dealer_shows=", dealer_shows, " needs surrender=none");
    }
    if (surrender_to_ace != SurrenderToAce::same && surrender_to_ace != SurrenderToAce::none) {
        return detail::invalid("dealer_shows=", dealer_shows, " needs surrender_to_ace=none");
    }
    return {};
}

inline std::string to_string(const Rules& rules) {
    std::string text;
    for (const detail::RuleField& field : detail::rule_fields) {
        const std::string value = field.check(field.name, rules) ? field.write(rules) : "invalid";
        if (field.name != "decks" && field.name != "dealer" && value == field.write({})) continue;
        if (!text.empty()) text += ' ';
        text.append(field.name).append("=").append(value);
    }
    return text;
}

}  // namespace blackjack
