#pragma once

// A hand history, as docs/formats.md describes it: a round as its players saw it.

#include <string>
#include <string_view>
#include <utility>

#include "../play/round_access.hpp"
#include "../table/table.hpp"
#include "envelope.hpp"
#include "round_text.hpp"

namespace blackjack::detail {

inline constexpr TextFormat history_format{"libblackjack-round ", "history", "hand history", 1};
inline constexpr auto history_keys =
    name_list("rules", "owners", "bankrolls", "bets", "side_bets", "round", "net");

constexpr std::string_view peek_word(bool natural) { return natural ? "natural" : "no-natural"; }

inline std::string nets_of(const Round& round) {
    std::string line;
    for (const Player& player : round.players()) add_word(line, std::to_string(player.net()));
    return round.over() ? line : "";
}

/// `words` is each face-up card, peek and move, in order.
inline std::string write_history(const Round& round, const std::string& words) {
    const OpeningText opening = OpeningText::of(round);
    return seal(history_format, 1, history_keys,
                std::array{to_string(round.rules()), opening.owners, opening.bankrolls,
                           opening.bets, opening.side_bets, words, nets_of(round)});
}

inline std::string write_history(const Table& table) {
    std::string words;
    for (std::size_t index = 0; index < table.log().size(); ++index) {
        const Event event = table.event(index);
        const bool shows = event.kind == EventKind::card || event.kind == EventKind::reveal;
        if (shows && event.card) add_word(words, to_string(*event.card));
        if (event.kind == EventKind::peek) add_word(words, peek_word(event.natural));
        if (event.kind == EventKind::cancel) add_word(words, "cancel");
        if (event.action) add_move(words, table.round().rules(), *event.action, event.amount);
    }
    return write_history(table.round(), words);
}

/// A round that keeps the words of its history. `Round` itself stays small, and copies as bytes.
class RecordedRound {
public:
    explicit RecordedRound(const Round& empty) : round_(empty) { words_.reserve(room_for_words); }
    RecordedRound(const RecordedRound& other) : RecordedRound(other.round_) {
        words_ += other.words_;
    }
    RecordedRound(RecordedRound&&) = default;

    static Result<RecordedRound> load(std::string_view text) {
        const Result<Unsealed> unsealed = unseal(history_format, text);
        if (!unsealed) return unsealed.status();
        const auto lines = unsealed->values(history_keys);
        if (!lines) return lines.status();
        Result<RecordedRound> round = replay(*lines);
        if (!round) round = bad_save("the history is not a possible round: ", round.message());
        return round;
    }

    const Round& round() const { return round_; }
    std::string history() const { return write_history(round_, words_); }

    Status deal(const Opening& placed) {
        const Status status = round_.deal_with(placed);
        if (status) words_.clear();
        return status;
    }

    Status give(Card card) { return record(round_.give(card), to_string(card)); }
    Status peek(bool natural) { return record(round_.peek(natural), peek_word(natural)); }
    Status cancel() { return record(round_.cancel(), "cancel"); }

    Status play(const Move& move) {
        const Money amount = move.amount.value_or(round_.cost(move.action));
        const Status status = round_.play(move);
        if (status) add_move(words_, round_.rules(), move.action, amount);
        return status;
    }

private:
    // More than the longest round takes, so that play never allocates.
    static constexpr std::size_t room_for_words = 8192;

    Status record(const Status& played, std::string_view word) {
        if (played) add_word(words_, word);
        return played;
    }

    Status take(std::string_view word) {
        if (word == "cancel") return cancel();
        if (word == peek_word(true) || word == peek_word(false))
            return peek(word == peek_word(true));
        if (const Result<Card> card = Card::parse(word)) return give(*card);
        const Result<Move> move = read_move(word);
        return move ? play(*move) : move.status();
    }

    Status play_lines(const std::vector<std::string>& lines) {
        const OpeningText opening{lines[1], lines[2], lines[3], lines[4]};
        if (!opening.is_clear()) {
            Status status = opening.read([&](const Opening& placed) { return deal(placed); });
            if (!status) return status;
        }
        std::string_view words = lines[5];
        for (auto word = take_word(words); !word.empty(); word = take_word(words)) {
            if (Status status = take(word); !status) return status;
        }
        if (nets_of(round_) == lines[6]) return {};
        return invalid("it gives the net as ", Quoted{lines[6]}, ", but the play comes to ",
                       Quoted{nets_of(round_)});
    }

    static Result<RecordedRound> replay(const std::vector<std::string>& lines) {
        const Result<Rules> rules = Rules::parse(lines[0]);
        Result<RecordedRound> round(std::in_place, RoundAccess::empty(rules ? *rules : Rules{}));
        if (const Status status = rules ? round->play_lines(lines) : rules.status(); !status)
            round = status;
        return round;
    }

    Round round_;
    std::string words_;
};

}  // namespace blackjack::detail
