#pragma once

#include <optional>
#include <string>
#include <vector>

#include "../../deck.hpp"
#include "save_envelope.hpp"

namespace blackjack::detail {

/// A deck with its secrets as text, for saved games and for Python's pickle.
struct DeckText {
    int decks = 0;
    std::string rng;    // "none" for a stacked deck, "injected", or ChaCha20's key and position.
    std::string cards;  // Those to come, in order.
    bool shuffled = true;

    static DeckText of(const Deck& deck) {
        const std::vector<Card> to_come(deck.rest().rbegin(), deck.rest().rend());
        return {deck.decks(), write_rng(deck), to_string(to_come), deck.shuffled_};
    }

    Result<Deck> read(std::optional<Rng> injected) const {
        const auto to_come = parse_cards(cards);
        if (!to_come) return to_come.status();
        if (rng == "none") return Deck::stacked(*to_come);
        const Result<Rng> source = injected ? std::move(*injected) : read_rng(rng);
        if (!source) return source.status();
        Result<Deck> deck = Deck::create(decks, *source);
        if (!deck) return deck;
        if (to_come->size() > deck->full_size()) return invalid("the shoe has too many cards");
        std::copy(to_come->rbegin(), to_come->rend(), deck->shoe_.begin());
        deck->left_ = to_come->size();
        deck->shuffled_ = shuffled;
        return deck;
    }

private:
    static std::string write_rng(const Deck& deck) {
        if (deck.is_stacked()) return "none";
        const ChaCha20* generator = deck.rng_.built_in();
        if (generator == nullptr) return "injected";
        std::string line = "chacha20";
        for (const std::uint32_t word : generator->key()) add_word(line, to_hex(word));
        add_word(line, std::to_string(generator->position()));
        return line;
    }

    static Result<Rng> read_rng(std::string_view line) {
        if (take_word(line) != "chacha20") return invalid("bad rng");
        ChaCha20::Key key{};
        for (std::uint32_t& word : key) {
            const auto read = parse_integer<std::uint32_t>(take_word(line), 16);
            if (!read) return invalid("bad rng key");
            word = *read;
        }
        const auto position = parse_integer<std::uint64_t>(take_word(line));
        if (!position || !line.empty()) return invalid("bad rng position");
        return Rng(ChaCha20(key, *position));
    }
};

}  // namespace blackjack::detail
