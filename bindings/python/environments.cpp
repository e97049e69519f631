#include <cstdint>

#include "convert.hpp"
#include "environments/casino_chart.hpp"
#include "environments/casino_table.hpp"
#include "environments/classic_grading.hpp"
#include "environments/classic_table.hpp"
#include "environments/tables.hpp"

namespace blackjack::python {

namespace {

using namespace environments;

constexpr std::int64_t most_tables = 131'072;

/// NumPy's public `bitgen_t`, declared here so that building needs no NumPy.
struct NumpyBitGenerator {
    void* state;
    std::uint64_t (*next_uint64)(void*);
    std::uint32_t (*next_uint32)(void*);
    double (*next_double)(void*);
    std::uint64_t (*next_raw)(void*);
};

/// The words are good for as long as `bit_generator` lives.
Words to_words(py::handle bit_generator) {
    const py::object capsule = py::getattr(bit_generator, "capsule", py::none());
    if (PyCapsule_IsValid(capsule.ptr(), "BitGenerator") == 0) {
        raise_wrong_type("the generator", "a NumPy BitGenerator", bit_generator);
    }
    const auto* bits =
        static_cast<NumpyBitGenerator*>(PyCapsule_GetPointer(capsule.ptr(), "BitGenerator"));
    return {bits->next_uint32, bits->state};
}

/// A buffer of exactly this type and shape, with its items in C order. It is writable unless
/// `Item` is const.
template <class Item>
class Array {
public:
    Array(const py::buffer& buffer, std::string_view name, const std::vector<std::size_t>& shape)
        : info_(buffer.request(!std::is_const_v<Item>)) {
        if (!info_.item_type_is_equivalent_to<std::remove_const_t<Item>>()) {
            raise(detail::invalid(name, " has items of the wrong type"));
        }
        if (info_.shape != std::vector<py::ssize_t>(shape.begin(), shape.end())) {
            raise(detail::invalid(name, " has the wrong shape"));
        }
        if (PyBuffer_IsContiguous(info_.view(), 'C') == 0 ||
            reinterpret_cast<std::uintptr_t>(info_.ptr) % alignof(Item) != 0) {
            raise(detail::invalid(name, " must be contiguous and aligned"));
        }
    }

    std::span<Item> items() const {
        return {static_cast<Item*>(info_.ptr), static_cast<std::size_t>(info_.size)};
    }

private:
    py::buffer_info info_;
};

template <class Observation>
py::tuple from_observation(const Observation& fields, std::span<const std::uint8_t> shown) {
    py::tuple tuple(shown.size());
    for (std::size_t i = 0; i < shown.size(); ++i) tuple[i] = fields[shown[i]];
    return tuple;
}

/// Tables, with the Python objects that their generators live in.
template <class Table>
struct Bound {
    using Episode = typename Tables<Table>::Episode;

    Bound(const Table& blank, py::handle count)
        : tables(blank, to_count(count)), generators(tables.size()) {}

    static std::size_t to_count(py::handle given) {
        const auto count = to_integer<std::int64_t>(given, "num_envs");
        check(detail::check_range<1, most_tables>("num_envs", count));
        return static_cast<std::size_t>(count);
    }

    std::size_t at(std::size_t index) const {
        if (index >= tables.size()) throw py::index_error("there is no such table");
        return index;
    }

    py::tuple observe(std::size_t index) const {
        typename Table::Observation fields{};
        tables[index].observe(fields);
        return from_observation(fields, tables.shown());
    }

    Array<std::int64_t> to_observations(const py::buffer& buffer) const {
        return {buffer, "observations", {tables.shown().size(), tables.size()}};
    }

    Tables<Table> tables;
    std::vector<py::object> generators;
};

template <class Table>
py::class_<Bound<Table>> bind_tables(py::module_& module, const char* name) {
    using Self = Bound<Table>;
    using Episode = typename Self::Episode;
    return py::class_<Self>(module, name)
        .def("width", [](const Self& self) { return self.tables.shown().size(); })
        .def("observe",
             [](const Self& self, std::size_t index) -> py::object {
                 if (self.tables.episode(self.at(index)) == Episode::not_begun) return py::none();
                 return self.observe(index);
             })
        .def("use",
             [](Self& self, std::size_t index, const py::object& bit_generator) {
                 self.tables.use(self.at(index), to_words(bit_generator));
                 self.generators[index] = bit_generator;
             })
        .def("reset",
             [](Self& self, std::size_t index, bool new_shoe) {
                 check(self.tables.reset(self.at(index), new_shoe));
                 return self.observe(index);
             })
        .def("step",
             [](Self& self, std::size_t index, py::handle action) {
                 const auto number = to_integer<std::int64_t>(action, "the action");
                 const Transition moved = unwrap(self.tables.step(self.at(index), number));
                 return py::make_tuple(self.observe(index), moved.reward, moved.terminated);
             })
        .def("step_all",
             [](Self& self, const py::buffer& actions, const py::buffer& observations,
                const py::buffer& rewards, const py::buffer& terminated) {
                 const std::vector shape{self.tables.size()};
                 check(self.tables.step_all(
                     Array<const std::int64_t>(actions, "actions", shape).items(),
                     self.to_observations(observations).items(),
                     Array<double>(rewards, "rewards", shape).items(),
                     Array<bool>(terminated, "terminated", shape).items()));
             })
        .def("observe_all",
             [](const Self& self, const py::buffer& observations) {
                 check(self.tables.observe_all(self.to_observations(observations).items()));
             })
        .def("save",
             [](const Self& self, std::size_t index) -> py::object {
                 const Episode episode = self.tables.episode(self.at(index));
                 if (episode == Episode::not_begun) return py::none();
                 return py::make_tuple(py::bytes(self.tables[index].save()),
                                       episode == Episode::playing);
             })
        .def("load", [](Self& self, std::size_t index, const py::bytes& saved, bool playing) {
            check(self.tables.load(self.at(index), std::string_view(saved), playing));
        });
}

void bind_classic(py::module_& module) {
    bind_tables<ClassicTable>(module, "ClassicTables")
        .def(py::init([](py::handle count, bool natural, bool sab) {
            return Bound(ClassicTable(ClassicGame::with(natural, sab)), count);
        }));
    module.def("classic_return", [](bool natural, bool sab, const py::function& hit_chance) {
        return expected_return(ClassicGame::with(natural, sab), [&](const auto& seen) {
            return py::cast<double>(
                call_python(hit_chance, from_observation(seen, ClassicTable::shown())));
        });
    });
    module.def("classic_best_actions", [](bool natural, bool sab) {
        py::dict actions;
        for (const auto& [seen, action] : best_actions(ClassicGame::with(natural, sab))) {
            actions[from_observation(seen, ClassicTable::shown())] = action;
        }
        return actions;
    });
}

/// `fields` has a row for each field, with a column for each table.
void chart_actions(const Observer& observer, const Strategy& chart, int bet_action,
                   const py::buffer& fields, const py::buffer& actions, std::size_t tables) {
    std::vector<std::int64_t> column(observer.fields().size());
    const Array<const std::int64_t> given(fields, "fields", {column.size(), tables});
    const Array<std::int64_t> chosen(actions, "actions", {tables});
    for (std::size_t table = 0; table < tables; ++table) {
        for (std::size_t row = 0; row < column.size(); ++row)
            column[row] = given.items()[(row * tables) + table];
        const CasinoObservation seen = unwrap(observer.read(column));
        chosen.items()[table] = seen[field::question] == asked_bet
                                    ? bet_action
                                    : unwrap(chart_action(chart, observer.rules(), seen));
    }
}

void bind_casino(py::module_& module) {
    py::list names;
    for (const Action action : casino_actions) names.append(to_string(action));
    module.attr("casino_action_names") = names;

    py::class_<Observer>(module, "CasinoObserver")
        .def(py::init(
            [](const Rules& rules, int version, bool unseen, const std::vector<Money>& bets) {
                check(check_playable(rules, version));
                return Observer(rules, {.version = version, .unseen = unseen, .bets = bets});
            }))
        .def("fields", &Observer::fields)
        .def("seats", [](const Observer& self) { return seats_of_a_player(self.rules()); })
        .def("exact_bet", [](const Observer& self) { return detail::exact_bet(self.rules()); })
        .def("copies_in_pack", [](const Observer& self,
                                  int index) { return self.rules().pack[Card::from_index(index)]; })
        .def("observe",
             [](const Observer& self, const detail::RecordedRound& round, int bet) {
                 return from_observation(unwrap(self.observe_from_full_shoe(round.round(), bet)),
                                         self.shown());
             })
        .def("chart_actions", &chart_actions);
    bind_tables<CasinoTable>(module, "CasinoTables")
        .def(py::init([](py::handle count, const Observer& observer) {
            return Bound(CasinoTable(observer), count);
        }))
        .def("view", [](const Bound<CasinoTable>& self, std::size_t index) {
            return to_json(self.tables[self.at(index)].view());
        });
}

}  // namespace

void bind_environments(py::module_& module) {
    bind_classic(module);
    bind_casino(module);
}

}  // namespace blackjack::python
