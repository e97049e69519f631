#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "card.hpp"
#include "detail/base/shuffle.hpp"
#include "rng.hpp"
#include "rules.hpp"
#include "status.hpp"

namespace blackjack {

namespace detail {
struct DeckText;
struct GameState;
class SaveFormat;
}  // namespace detail

/// A source of cards: a shoe of whole decks, an infinite deck, or a stack in a given order.
class Deck {
public:
    static constexpr std::size_t max_stacked_cards = 100'000;

    /// A shoe of 1 to 12 decks, or with 0 an infinite deck. It is shuffled before its first card.
    static Result<Deck> create(int decks = 1, Rng rng = {}) {
        if (Status status = detail::check_range<0, detail::max_decks>("decks", decks); !status) {
            return status;
        }
        return Deck(decks, std::move(rng));
    }

    /// Deals exactly these cards, in order, and never shuffles.
    static Result<Deck> stacked(std::span<const Card> cards) {
        if (cards.size() > max_stacked_cards) {
            return detail::invalid("a stacked deck holds at most ", max_stacked_cards, " cards");
        }
        Deck deck(0, Rng(0));
        deck.stack_ = std::make_shared<const std::vector<Card>>(cards.rbegin(), cards.rend());
        deck.left_ = cards.size();
        return deck;
    }

    static Result<Deck> stacked(std::string_view text) {
        const auto cards = parse_cards(text);
        return cards ? stacked(*cards) : cards.status();
    }

    /// Gathers every card of a shoe and shuffles. If the RNG throws, the deck stays as it was.
    void shuffle() {
        if (is_shoe()) shuffle_without(nullptr);
    }

    Result<Card> draw() {
        if (is_shoe() && !shuffled_) shuffle();
        if (!is_infinite() && left_ == 0) return out_of_cards();
        return take();
    }

    /// None for an infinite deck.
    std::optional<int> cards_left() const {
        if (is_infinite()) return std::nullopt;
        return static_cast<int>(left_);
    }

    /// 0 for an infinite or a stacked deck.
    int decks() const { return static_cast<int>(size_ / Card::count); }
    bool is_stacked() const { return stack_ != nullptr; }

private:
    friend struct detail::DeckText;
    friend struct detail::GameState;
    friend class detail::SaveFormat;

    using Shoe = std::array<Card, std::size_t{detail::max_decks} * Card::count>;

    static constexpr Shoe new_decks = [] {
        Shoe cards{};
        int index = 0;
        for (Card& card : cards) card = Card::from_index(index++);
        return cards;
    }();

    Deck(int decks, Rng rng)
        : rng_(std::move(rng)),
          size_(static_cast<std::size_t>(decks) * Card::count),
          left_(size_) {}

    bool is_shoe() const { return size_ > 0; }
    bool is_infinite() const { return !is_shoe() && !is_stacked(); }
    std::size_t full_size() const { return size_; }
    bool is_shoe_with_cards() const { return left_ - 1 < size_; }

    /// The cards to come, the next one last.
    std::span<const Card> rest() const {
        return {is_stacked() ? stack_->data() : shoe_.data(), left_};
    }

    BLACKJACK_INLINE Card take_from_shoe() { return shoe_[--left_]; }

    Card take() {
        if (is_shoe()) return take_from_shoe();
        if (is_stacked()) return (*stack_)[--left_];
        return Card::from_index(
            static_cast<int>(detail::uniform_below(rng_, std::uint32_t{Card::count})[0]));
    }

    // Each shuffle starts from the order of new decks, so a save needn't hold the discards.
    void shuffle_without(const CardCounts* on_table) {
        Shoe cards = new_decks;
        std::size_t size = full_size();
        if (on_table != nullptr) {
            size = 0;
            for (std::size_t i = 0; i < full_size(); ++i) {
                const auto copies_before = static_cast<int>(i / Card::count);
                if (copies_before >= (*on_table)[new_decks[i]]) cards[size++] = new_decks[i];
            }
        }
        rng_.use([&](auto& words) { detail::shuffle(std::span(cards.data(), size), words); });
        shoe_ = cards;
        left_ = size;
        shuffled_ = true;
    }

    BLACKJACK_COLD Status out_of_cards() const {
        return Status::refusal(ErrorCode::out_of_cards,
                               is_stacked() ? "the stacked deck" : "the shoe",
                               " has run out of cards");
    }

    Rng rng_;
    Shoe shoe_ = new_decks;
    std::shared_ptr<const std::vector<Card>> stack_;  // Shared, so that a copy allocates nothing.
    std::size_t size_ = 0;                            // Of a whole shoe.
    std::size_t left_ = 0;
    bool shuffled_ = false;
};

}  // namespace blackjack
