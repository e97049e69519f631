#pragma once

// The lines of a saved game, as docs/formats.md describes them.

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "deck_text.hpp"
#include "../table/game_state.hpp"
#include "save_envelope.hpp"

namespace blackjack::detail {

class SaveFormat {
public:
    static std::string write(const GameState& state) {
        const Table& table = state.table;
        const auto players = table.round().players();
        const DeckText deck = DeckText::of(state.deck);
        std::string bankrolls;
        std::string bets;
        std::string opening_bankrolls;
        for (std::size_t seat = 0; seat < state.seats; ++seat) {
            add_word(bankrolls, write_bankroll(state.bankrolls[seat]));
            if (players.empty()) continue;
            add_word(bets, std::to_string(players[seat].bet()));
            add_word(opening_bankrolls, write_bankroll(players[seat].opening_bankroll()));
        }
        const Lines lines{to_string(table.round().rules()),
                          std::to_string(state.step),
                          bankrolls,
                          deck.rng,
                          std::string(deck_kind(state)),
                          deck.cards,
                          to_string(table.seen().cards()),
                          bets,
                          opening_bankrolls,
                          write_round(table)};
        std::string body;
        for (std::size_t i = 0; i < keys.size(); ++i) {
            body.append(keys[i]).append(lines[i].empty() ? "" : " ").append(lines[i]) += '\n';
        }
        return seal_save(body);
    }

    static Result<GameState> read(std::string_view text, std::optional<Rng> injected) {
        const Result<std::string> body = open_save(text);
        if (!body) return body.status();
        std::string_view rest = *body;
        Lines lines;
        for (std::size_t i = 0; i < keys.size(); ++i) {
            std::string_view line = take_until(rest, "\n");
            if (take_word(line) != keys[i]) return bad_save("the line ", keys[i], " is missing");
            lines[i] = line.substr(std::min<std::size_t>(1, line.size()));
        }
        if (!rest.empty()) return bad_save("there is an unknown line after the round");

        if ((lines[rng_line] == "injected") != injected.has_value()) {
            return invalid(injected ? "cannot load with an rng: the game was saved without one"
                                    : "cannot load: the game was saved with an injected rng, "
                                      "so load needs that rng again");
        }
        Result<GameState> state = read_lines(lines, std::move(injected));
        if (!state) return bad_save("the save is not a possible game: ", state.message());
        return state;
    }

private:
    // clang-format off
    enum Line : std::uint8_t {
        rules_line, step_line, bankrolls_line, rng_line, deck_line, cards_line, seen_line,
        bets_line, opening_bankrolls_line, round_line
    };
    // clang-format on
    static constexpr auto keys = name_list("rules", "step", "bankrolls", "rng", "deck", "cards",
                                           "seen", "bets", "opening_bankrolls", "round");
    using Lines = std::array<std::string, keys.size()>;
    using Amounts = std::vector<std::optional<Money>>;

    static std::string write_bankroll(std::optional<Money> bankroll) {
        return bankroll ? std::to_string(*bankroll) : "none";
    }

    static std::string_view deck_kind(const GameState& state) {
        if (!state.deck.is_shoe()) return state.deck.is_stacked() ? "stacked" : "infinite";
        return state.shuffle_due ? "shoe-to-shuffle" : "shoe";
    }

    static std::string write_round(const Table& table) {
        std::string line;
        std::size_t hidden = 0;
        for (const Record record : table.records()) {
            if (record.kind() == EventKind::card) {
                const auto card = record.card();
                add_word(line, to_string(card ? *card : table.hidden_card(hidden++)));
            } else if (record.kind() == EventKind::action) {
                add_word(line, to_string(static_cast<Action>(record.payload())));
            } else if (record.kind() == EventKind::shuffle || record.kind() == EventKind::cancel) {
                add_word(line, to_string(record.kind()));
            }
        }
        return line;
    }

    static Result<GameState> read_lines(const Lines& lines, std::optional<Rng> injected) {
        const Result<Rules> rules = Rules::parse(lines[rules_line]);
        if (!rules) return rules.status();
        const auto step = parse_integer<std::uint64_t>(lines[step_line]);
        if (!step) return invalid("bad step");
        const Result<Amounts> bankrolls = read_amounts(lines[bankrolls_line]);
        if (!bankrolls) return bankrolls.status();
        if (bankrolls->empty()) return invalid("it has no seats");
        const Result<Deck> deck =
            DeckText{rules->decks, lines[rng_line], lines[cards_line]}.read(std::move(injected));
        if (!deck) return deck.status();

        GameState state(Round::create(*rules).value(), *deck, bankrolls->size());
        state.step = *step;
        state.shuffle_due = lines[deck_line] != "shoe";
        std::copy(bankrolls->begin(), bankrolls->end(), state.bankrolls.begin());
        if (lines[deck_line] != deck_kind(state)) return invalid("the deck does not fit the rules");
        if (Status status = replay(lines, state); !status) return status;
        if (Status status = read_seen(lines[seen_line], state); !status) return status;
        return state;
    }

    static Result<Amounts> read_amounts(std::string_view line) {
        Amounts amounts;
        for (auto word = take_word(line); !word.empty(); word = take_word(line)) {
            const auto amount = parse_integer<Money>(word);
            if (amount ? *amount < 0 : word != "none") return invalid("bad amount ", Quoted{word});
            if (amounts.size() == max_seats) return invalid("it has more than 7 seats");
            amounts.push_back(amount);
        }
        return amounts;
    }

    // Playing the round again through the rules means that no illegal state can be loaded.
    static Status replay(const Lines& lines, GameState& state) {
        Table& table = state.table;
        std::string_view words = lines[round_line];
        if (std::string_view rest = words; take_word(rest) == "shuffle" && state.deck.is_shoe()) {
            table.record_shuffle(state.deck.full_size(), table.round().rules().burn);
            words = rest;
        }
        if (lines[bets_line].empty() && lines[opening_bankrolls_line].empty() && words.empty()) {
            return {};
        }
        if (Status status = replay_bets(lines, state); !status) return status;

        bool may_shuffle = state.deck.is_shoe();
        auto draw = [&]() -> std::optional<Card> {
            std::string_view next = take_word(words);
            const std::size_t drawn = table.cards_drawn();
            if (next == "shuffle" && may_shuffle && drawn > 0 && drawn < state.deck.full_size()) {
                table.record_shuffle(state.deck.full_size() - drawn, 0);
                may_shuffle = false;
                next = take_word(words);
            }
            const Result<Card> card = Card::parse(next);
            return card ? std::optional(*card) : std::nullopt;
        };
        while (table.round().over() || table.play_on(draw)) {
            const std::string_view word = take_word(words);
            if (word.empty()) return check_bankrolls(state);
            const Result<Action> action = parse_action(word);
            if (!action && word != "cancel") return action.status();
            if (Status status = action ? table.act(*action) : table.cancel(); !status)
                return status;
        }
        return invalid("the round lacks a card");
    }

    static Status check_bankrolls(const GameState& state) {
        const Table& table = state.table;
        for (std::size_t seat = 0; seat < state.seats && !table.round().over(); ++seat) {
            if (table.round().players()[seat].opening_bankroll() != state.bankrolls[seat]) {
                return invalid("a bankroll changed during the round");
            }
        }
        return {};
    }

    static Status replay_bets(const Lines& lines, GameState& state) {
        const Result<Amounts> amounts = read_amounts(lines[bets_line]);
        if (!amounts) return amounts.status();
        const Result<Amounts> bankrolls = read_amounts(lines[opening_bankrolls_line]);
        if (!bankrolls) return bankrolls.status();
        if (bankrolls->size() != state.seats) return invalid("the round has other seats");
        std::vector<Money> bets;
        for (const auto& amount : *amounts) {
            if (!amount) return invalid("a bet is missing");
            bets.push_back(*amount);
        }
        if (Status status = state.table.open(bets, *bankrolls); !status) return status;
        state.table.record_bets();
        return {};
    }

    // With a count that play cannot reach, a game could go on to write a save that does not load.
    static Status check_card_count(std::size_t seen, const GameState& state) {
        const Table& table = state.table;
        const std::size_t unplayed =
            state.deck.left_ + static_cast<std::size_t>(table.round().face_down());
        const std::size_t in_play = state.deck.left_ + table.cards_drawn();
        const std::size_t known = seen + unplayed;
        if (known > (state.deck.is_infinite() ? in_play : Deck::max_stacked_cards)) {
            return invalid("it has too many cards");
        }
        // A game may start from a shoe that was drawn from, since it shuffles before it deals.
        if (state.shuffle_due && table.round().players().empty()) return {};

        // The only unseen discards are burn cards and the face-down cards of cancelled rounds,
        // and such a round shows at least as many cards as it hides.
        const std::size_t seen_discards = known - in_play;
        const auto burn = static_cast<std::size_t>(table.round().rules().burn);
        const std::size_t most_cards =
            shuffled_midway(table) ? in_play : known + burn + seen_discards;
        return most_cards < state.deck.full_size() ? invalid("cards are missing from the shoe")
                                                   : Status{};
    }

    /// Such a shuffle gathers every card that is not on the table.
    static bool shuffled_midway(const Table& table) {
        const auto records = table.records();
        const auto is_shuffle = [](Record record) { return record.kind() == EventKind::shuffle; };
        return !records.empty() && std::any_of(records.begin() + 1, records.end(), is_shuffle);
    }

    static Status read_seen(std::string_view line, GameState& state) {
        const auto cards = parse_cards(line);
        if (!cards) return cards.status();
        CardCounts seen;
        for (const Card card : *cards) seen.add(card);
        const CardCounts face_up = state.table.face_up_cards();
        CardCounts known = state.table.with_hidden(seen);
        for (const Card card : state.deck.rest()) known.add(card);
        for (int index = 0; index < Card::count; ++index) {
            const Card card = Card::from_index(index);
            if (seen[card] < face_up[card]) return invalid(to_string(card), " is up but not seen");
            if (state.deck.is_shoe() && known[card] > state.deck.decks()) {
                return invalid("it has ", to_string(card), " more often than the decks do");
            }
        }
        state.table.set_seen(seen);
        return check_card_count(cards->size(), state);
    }
};

}  // namespace blackjack::detail
