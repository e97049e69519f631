// Rule sets and house policies.

#include "convert.hpp"

using namespace blackjack;
using namespace blackjack::c_api;

namespace {

/// Calls `visit(name, c_field, field)` for each rule. A test holds this to `detail::rule_fields`.
template <class CRules, class EngineRules, class Visit>
void for_each_rule(CRules& c, EngineRules& rules, const Visit& visit) {
#define BLACKJACK_VISIT(field) visit(#field, c.field, rules.field)
    BLACKJACK_VISIT(decks);
    BLACKJACK_VISIT(penetration);
    BLACKJACK_VISIT(burn);
    BLACKJACK_VISIT(dealer);
    BLACKJACK_VISIT(aces);
    BLACKJACK_VISIT(dealer_shows);
    BLACKJACK_VISIT(hole_card);
    BLACKJACK_VISIT(player_natural);
    BLACKJACK_VISIT(dealer_natural);
    BLACKJACK_VISIT(natural_pays);
    BLACKJACK_VISIT(ties);
    BLACKJACK_VISIT(stand_on_21);
    BLACKJACK_VISIT(double_on);
    BLACKJACK_VISIT(double_after_split);
    BLACKJACK_VISIT(max_hands);
    BLACKJACK_VISIT(split_on);
    BLACKJACK_VISIT(resplit_aces);
    BLACKJACK_VISIT(hit_split_aces);
    BLACKJACK_VISIT(double_split_aces);
    BLACKJACK_VISIT(surrender);
    BLACKJACK_VISIT(surrender_to_ace);
    BLACKJACK_VISIT(insurance);
    BLACKJACK_VISIT(late_natural_takes);
    BLACKJACK_VISIT(charlie);
    BLACKJACK_VISIT(push_22);
    BLACKJACK_VISIT(min_bet);
    BLACKJACK_VISIT(max_bet);
#undef BLACKJACK_VISIT
}

constexpr bj_house_policy policy_bit(int total, bool soft) {
    return bj_house_policy{1} << (total + (soft ? 32 : 0));
}

constexpr bj_house_policy policy_bits(const HousePolicy& policy) {
    bj_house_policy bits = 0;
    for (int total = 0; total <= 21; ++total) {
        for (const bool soft : {false, true}) {
            if (policy.hits(total, soft)) bits |= policy_bit(total, soft);
        }
    }
    return bits;
}

static_assert(policy_bits(HousePolicy::s17()) == BJ_DEALER_S17);
static_assert(policy_bits(HousePolicy::h17()) == BJ_DEALER_H17);

template <class CField, class Field>
Status read_rule(std::string_view name, const CField& from, Field& into) {
    if constexpr (std::same_as<Field, HousePolicy>) {
        into = [from](int total, bool soft) { return (from & policy_bit(total, soft)) != 0; };
        if (policy_bits(into) == from) return {};
        return detail::invalid(name, " may have bits only for hard 4 to 21 and soft 12 to 21");
    } else if constexpr (std::same_as<Field, Payout>) {
        into = {from.win, from.stake};
        return {};
    } else {
        into = static_cast<Field>(from);
        if constexpr (std::same_as<Field, bool>) return check_boolean(name, from);
        if constexpr (detail::Named<Field>) {
            return detail::check_range<0, detail::names<Field>.size() - 1>(name, from);
        }
        return {};
    }
}

template <class CField, class Field>
void write_rule(const Field& from, CField& into) {
    if constexpr (std::same_as<Field, HousePolicy>) {
        into = policy_bits(from);
    } else if constexpr (std::same_as<Field, Payout>) {
        into = {from.win, from.stake};
    } else {
        into = static_cast<CField>(from);
    }
}

}  // namespace

Result<Rules> c_api::read_rules(const bj_rules& rules) {
    if (rules.reserved != 0) return detail::invalid("reserved must be 0");
    Rules read;
    Status status;
    for_each_rule(rules, read, [&](std::string_view name, const auto& from, auto& into) {
        if (status) status = read_rule(name, from, into);
    });
    if (status) status = read.validate();
    if (!status) return status;
    return read;
}

bj_rules c_api::to_c(const Rules& rules) {
    bj_rules written{};
    written.size = sizeof written;
    for_each_rule(written, rules, [](std::string_view /*name*/, auto& into, const auto& from) {
        write_rule(from, into);
    });
    return written;
}

bj_status bj_house_policy_tabulate(bj_hits_callback hits, void* context, bj_house_policy* policy) {
    return checked(Required(hits, "hits"), Required(policy, "policy")).run([&] {
        *policy = policy_bits([&](int total, bool soft) {
            const std::int32_t answer = call_back("hits", hits, context, total, soft ? 1 : 0);
            if (answer < 0) throw CallbackFailure{"hits", answer};
            return answer > 0;
        });
    });
}

bj_status bj_rules_defaults(bj_rules* rules, size_t size) {
    return checked(output(rules, size, "rules")).run([&] { *rules = to_c(Rules{}); });
}

bj_status bj_rules_parse(const char* text, bj_rules* rules, size_t size) {
    return checked(Required(text, "text"), output(rules, size, "rules")).run([&] {
        const Result<Rules> parsed = Rules::parse(text);
        if (parsed) *rules = to_c(*parsed);
        return parsed.status();
    });
}

bj_status bj_rules_validate(const bj_rules* rules) {
    return checked(input(rules, "rules")).run([&] { return read_rules(*rules).status(); });
}

bj_status bj_rules_to_string(const bj_rules* rules, char* buffer, size_t capacity, size_t* needed) {
    const Buffer into{buffer, capacity, needed};
    return checked(input(rules, "rules"), into).run([&] {
        const Result<Rules> read = read_rules(*rules);
        return read ? into.write_text(to_string(*read)) : code_of(read.status());
    });
}

const char* bj_preset_name(size_t index) {
    return index < presets.size() ? presets[index].name.data() : nullptr;
}
