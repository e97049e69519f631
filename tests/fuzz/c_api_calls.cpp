// Any sequence of C API calls, with any arguments and failing callbacks: nothing crashes, a refused
// call changes nothing, and every game that is reached can be saved and loaded.

#include <blackjack.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <span>
#include <string>
#include <vector>

namespace {

void require(bool holds, const char* what) {
    if (holds) return;
    std::fprintf(stderr, "%s (last error: %s)\n", what, bj_last_error());
    std::abort();
}

bool succeeded(bj_status status) {
    require(status != BJ_ERROR_INTERNAL, "an exception reached the boundary");
    require(status == BJ_OK || *bj_last_error() != '\0', "a refusal has no message");
    return status == BJ_OK;
}

template <class Source>
std::string text_of(bj_status (*write)(const Source*, char*, size_t, size_t*), const Source* from) {
    static std::array<char, 1 << 20> text;
    const bj_status status = write(from, text.data(), text.size(), nullptr);
    require(status == BJ_OK, "text could not be written");
    return text.data();
}

class Host {
public:
    Host(const uint8_t* data, size_t size) : input_(data, size) {
        const uint64_t seed = 1;
        bj_rules_defaults(&rules_, sizeof rules_);
        bj_game_create_from_text("1D", 2, nullptr, &seed, &game_);
        bj_round_create(&rules_, &round_);
    }
    Host(const Host&) = delete;
    ~Host() {
        bj_game_free(game_);
        bj_round_free(round_);
        bj_deck_free(deck_);
    }

    void run() {
        for (int calls = 0; calls < 300 && !input_.empty(); ++calls) {
            // Play is cheap and needs many calls to get anywhere, so it has most of the choices.
            const size_t choice = below(64);
            switch (choice) {
                case 1: change_rules(); break;
                case 2: use_deck(); break;
                case 3: replace_game(); break;
                case 4: read_table(); break;
                default: choice % 8 == 7 ? play_round() : play_game();
            }
        }
        reload_game();
    }

private:
    /// The next bytes of the input as a number, with zeros past its end.
    uint64_t take(size_t bytes) {
        uint64_t value = 0;
        for (; bytes > 0 && !input_.empty(); --bytes) {
            value = (value << 8) | input_.front();
            input_ = input_.subspan(1);
        }
        return value;
    }

    size_t below(size_t bound) { return take(bound > 256 ? 2 : 1) % bound; }

    /// Mostly from 0 to below `usual`, and sometimes anything.
    template <class Number = int32_t>
    Number number(size_t usual) {
        return static_cast<Number>(below(16) == 15 ? take(sizeof(Number)) : below(usual));
    }

    std::vector<bj_money> amounts(size_t count, size_t usual) {
        std::vector<bj_money> made(count);
        for (bj_money& amount : made) amount = number<bj_money>(usual);
        return made;
    }

    std::string text() {
        std::string read;
        while (const uint64_t byte = take(1)) read += static_cast<char>(byte);
        return read;
    }

    static int32_t random_bits(void* context, uint32_t* bits) {
        Host& host = *static_cast<Host*>(context);
        *bits = host.state_ = (host.state_ * 1664525) + 1013904223;
        if (host.playing_) {
            require(bj_game_free(host.game_) == BJ_ERROR_BUSY, "a game was freed in its callback");
        }
        return --host.words_until_failure_ == 0 ? 1 : 0;
    }

    static int32_t hits(void* context, int32_t /*total*/, int32_t /*soft*/) {
        return static_cast<Host*>(context)->number(2);
    }

    template <class Handle>
    static void replace(Handle*& held, Handle* const& made, bj_status status,
                        bj_status (*free)(Handle*)) {
        require(succeeded(status) == (made != nullptr), "a handle does not match its status");
        if (made == nullptr) return;
        free(held);
        held = made;
    }

    void change_rules() {
        bj_rules rules = rules_;
        auto* const fields = reinterpret_cast<unsigned char*>(&rules);
        switch (below(3)) {
            case 0: succeeded(bj_rules_parse(text().c_str(), &rules, sizeof rules)); break;
            case 1: succeeded(bj_house_policy_tabulate(hits, this, &rules.dealer)); break;
            default: fields[below(sizeof rules)] = number<unsigned char>(6);
        }
        if (!succeeded(bj_rules_validate(&rules))) return;
        const std::string written = text_of(bj_rules_to_string, &rules);
        require(bj_rules_parse(written.c_str(), &rules_, sizeof rules_) == BJ_OK, "unreadable");
        require(text_of(bj_rules_to_string, &rules_) == written, "rules changed as text");
    }

    void use_deck() {
        bj_deck* made = nullptr;
        const auto keep = [&](bj_status status) { replace(deck_, made, status, bj_deck_free); };
        const auto seed = number<uint64_t>(256);
        std::vector<bj_card> cards;
        bj_card card = 0;
        switch (below(7)) {
            case 0: keep(bj_deck_create(number(8), &seed, &made)); break;
            case 1: keep(bj_deck_create_with_rng(number(8), random_bits, this, &made)); break;
            case 2: keep(bj_deck_stacked(text().c_str(), &made)); break;
            case 3:
                cards.resize(below(80));
                for (bj_card& each : cards) each = static_cast<bj_card>(below(53));
                keep(bj_deck_stacked_cards(cards.data(), cards.size(), &made));
                break;
            case 4: keep(bj_deck_copy(deck_, &made)); break;
            case 5: succeeded(bj_deck_shuffle(deck_)); break;
            default: succeeded(bj_deck_draw(deck_, &card));
        }
    }

    void replace_game() {
        if (below(2) == 0) return reload_game();
        const std::vector<bj_money> bankrolls = amounts(below(3), 256);
        bj_game_options options;
        bj_game_options_defaults(&options, sizeof options);
        options.seats = number(8);
        options.bankroll = bankrolls.data();
        options.bankroll_count = static_cast<uint32_t>(bankrolls.size());
        const size_t source = below(3);
        if (source == 1) {
            options.rng = random_bits;
            options.rng_context = this;
        } else if (source == 2 && deck_ != nullptr) {
            options.deck = deck_;
        } else {
            options.has_seed = 1;
            options.seed = below(256);
        }
        bj_game* made = nullptr;
        replace(game_, made, bj_game_create(&rules_, &options, &made), bj_game_free);
    }

    void reload_game() {
        const std::string save = text_of(bj_game_save, game_);
        const std::string view = text_of(bj_game_view_json, game_);
        bj_game* made = nullptr;
        bj_status status = bj_game_load(save.c_str(), &made);
        if (status != BJ_OK) status = bj_game_load_with_rng(save.c_str(), random_bits, this, &made);
        require(status == BJ_OK, "a save does not load");
        replace(game_, made, status, bj_game_free);
        require(text_of(bj_game_save, game_) == save, "a save changed on loading");
        require(text_of(bj_game_view_json, game_) == view, "a view changed on loading");
    }

    std::string progress() const {
        uint64_t step = 0;
        size_t events = 0;
        bj_game_step(game_, &step);
        bj_game_event_count(game_, &events);
        return std::to_string(step) + ' ' + std::to_string(events);
    }

    void play_game() {
        // A save shows everything, but is too slow to take at each call.
        const bool saves = below(64) == 63;
        const auto snapshot = [&] { return saves ? text_of(bj_game_save, game_) : progress(); };
        const std::string before = snapshot();
        words_until_failure_ = below(4) == 3 ? static_cast<int64_t>(below(256)) : 0;
        playing_ = true;
        const bj_status status = change_game();
        playing_ = false;
        if (succeeded(status)) return;
        require(snapshot() == before, "a refused call changed the game");
    }

    bj_status change_game() {
        bj_view view{};
        bj_game_view(game_, &view, sizeof view);
        const uint64_t step = view.step + (below(8) / 7);
        const size_t seats = below(8) == 7 ? below(9) : static_cast<size_t>(view.seat_count);
        switch (below(12)) {
            case 0: return bj_game_deal(game_, amounts(seats, 40).data(), seats);
            case 1: return bj_game_deal_at(game_, amounts(seats, 40).data(), seats, step);
            case 2: return bj_game_cancel_at(game_, step);
            case 3: return bj_game_shuffle(game_);
            case 4: return bj_game_deposit_at(game_, number(2), number<bj_money>(256), step);
            case 5: return bj_game_withdraw_at(game_, number(2), number<bj_money>(256), step);
            case 6: return bj_game_act_at(game_, number(7), number(7), step);
            default: return bj_game_act(game_, number(7));
        }
    }

    void play_round() {
        const std::string before = text_of(bj_round_view_json, round_);
        if (succeeded(change_round())) return;
        require(text_of(bj_round_view_json, round_) == before, "a refused call changed the round");
    }

    bj_status change_round() {
        const size_t seats = below(9);
        bj_round* made = nullptr;
        switch (below(12)) {
            case 0: replace(round_, made, bj_round_create(&rules_, &made), bj_round_free); break;
            case 1: replace(round_, made, bj_round_copy(round_, &made), bj_round_free); break;
            case 2: return bj_round_deal(round_, amounts(seats, 40).data(), nullptr, seats);
            case 3:
                return bj_round_deal(round_, amounts(seats, 40).data(), amounts(seats, 256).data(),
                                     seats);
            case 4: return bj_round_peek(round_, number(2));
            case 5: return bj_round_cancel(round_);
            case 6:
            case 7: return bj_round_act(round_, number(7));
            default: return bj_round_give(round_, number(52));
        }
        return BJ_OK;
    }

    void read_table() {
        const int32_t seat = number(8), index = number(5);
        bj_seat_view seat_view;
        bj_hand_view hand_view;
        bj_dealer_view dealer;
        bj_hand hand;
        bj_event event;
        succeeded(bj_game_seat_view(game_, seat, &seat_view, sizeof seat_view));
        succeeded(bj_game_hand_view(game_, seat, index, &hand_view, sizeof hand_view));
        succeeded(bj_game_dealer_view(game_, &dealer, sizeof dealer));
        succeeded(bj_game_hand(game_, &hand, sizeof hand));
        succeeded(bj_game_event(game_, number<size_t>(64), &event, sizeof event));
        succeeded(bj_round_hand_view(round_, seat, index, &hand_view, sizeof hand_view));
        succeeded(bj_round_hand(round_, &hand, sizeof hand));

        // On the heap at their exact size, so that the sanitizer sees a write past the end.
        std::vector<char> json(below(4096));
        std::vector<bj_card> seen(below(64));
        succeeded(bj_game_events_json(game_, json.data(), json.size(), nullptr));
        succeeded(bj_game_seen(game_, seen.data(), seen.size(), nullptr));
    }

    std::span<const uint8_t> input_;
    bj_rules rules_{};
    bj_game* game_ = nullptr;
    bj_round* round_ = nullptr;
    bj_deck* deck_ = nullptr;
    uint32_t state_ = 1;
    int64_t words_until_failure_ = 0;
    bool playing_ = false;
};

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    Host(data, size).run();
    return 0;
}
