#pragma once

// What each field of a rule set means, in plain English. Not part of <blackjack/blackjack.hpp>.

#include <string>
#include <string_view>
#include <vector>

#include "detail/words/field_meanings.hpp"
#include "rules.hpp"

namespace blackjack {

struct FieldMeaning {
    std::string_view field;
    std::string value;    ///< As in rules text.
    std::string meaning;  ///< A sentence. A pay table adds a line for each of its own.
};

/// One for each field of valid rules, in order.
inline std::vector<FieldMeaning> explain(const Rules& rules) {
    std::vector<FieldMeaning> all;
    all.reserve(detail::rule_fields.size());
    for (std::size_t i = 0; const detail::RuleField& field : detail::rule_fields) {
        all.push_back({field.name, field.text(rules), detail::field_meanings[i++].of(rules)});
    }
    return all;
}

}  // namespace blackjack
