#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "../../status.hpp"
#include "text.hpp"

namespace blackjack::detail {

/// The text of each value of an enum, in order. Each enum specialises this beside itself.
template <class Enum>
inline constexpr std::array<std::string_view, 0> names{};

template <class... Words>
constexpr auto name_list(Words... words) {
    return std::array<std::string_view, sizeof...(Words)>{words...};
}

template <class Enum>
concept Named = !names<Enum>.empty();

template <Named Enum>
constexpr bool is_known(Enum value) {
    return static_cast<std::size_t>(value) < names<Enum>.size();
}

/// The value with this name in any letter case. `what` says in a refusal what was being read.
template <Named Enum>
Result<Enum> parse_name(std::string_view what, std::string_view text) {
    for (std::size_t i = 0; i < names<Enum>.size(); ++i) {
        if (equal_ignoring_case(text, names<Enum>[i])) return static_cast<Enum>(i);
    }
    return invalid(what, " must be ", one_of(names<Enum>), ", not ", Quoted{text},
                   suggestion(text, names<Enum>));
}

}  // namespace blackjack::detail

namespace blackjack {

/// The name of an action, an outcome, an event's kind or a rule's value, as in text and JSON.
template <detail::Named Enum>
constexpr std::string_view to_string(Enum value) {
    return detail::is_known(value) ? detail::names<Enum>[static_cast<std::size_t>(value)]
                                   : "unknown";
}

}  // namespace blackjack
