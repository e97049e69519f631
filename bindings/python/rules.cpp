#include <pybind11/functional.h>

#include "convert.hpp"

namespace blackjack::python {

namespace {

Rules from_fields(const py::dict& fields) {
    Rules rules;
    for (const detail::RuleField& field : detail::rule_fields) {
        const py::object text = fields[py::str(field.name)];
        check(field.set(rules, to_text(text, field.name)));
    }
    check(rules.validate());
    return rules;
}

py::dict to_fields(const Rules& rules) {
    py::dict fields;
    for (const detail::RuleField& field : detail::rule_fields) {
        fields[py::str(field.name)] = field.write(rules);
    }
    return fields;
}

}  // namespace

void bind_rules(py::module_& module) {
    py::class_<Rules>(module, "Rules")
        .def(py::init(&from_fields))
        .def_static("parse",
                    [](py::handle text) { return unwrap(Rules::parse(to_text(text, "rules"))); })
        .def("fields", &to_fields)
        .def("text", [](const Rules& rules) { return to_string(rules); });

    module.def("preset_names", [] {
        py::list names;
        for (const Preset& preset : presets) names.append(preset.name);
        return names;
    });
    module.def("tabulate_policy", [](const std::function<bool(int, bool)>& hits) {
        return to_string(HousePolicy(hits));
    });
    module.def("policy_hits", [](std::string_view policy, py::handle total, bool soft) {
        return unwrap(HousePolicy::parse(policy)).hits(to_integer<int>(total, "total"), soft);
    });
}

}  // namespace blackjack::python
