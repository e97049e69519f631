#pragma once

// The whole core: header-only, with no dependency. Analysis is in <blackjack/analysis.hpp>.

// IWYU pragma: begin_exports
#include "action.hpp"
#include "card.hpp"
#include "chacha20.hpp"
#include "deck.hpp"
#include "event.hpp"
#include "events.hpp"
#include "game.hpp"
#include "hand.hpp"
#include "history.hpp"
#include "house_policy.hpp"
#include "json.hpp"
#include "money.hpp"
#include "pack.hpp"
#include "pay_table.hpp"
#include "player.hpp"
#include "reason.hpp"
#include "rng.hpp"
#include "round.hpp"
#include "rules.hpp"
#include "side_bet.hpp"
#include "status.hpp"
#include "version.hpp"
#include "view.hpp"
// IWYU pragma: end_exports
