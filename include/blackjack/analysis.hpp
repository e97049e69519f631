#pragma once

// Exact analysis, charts, counting and simulation. Link with blackjack::analysis.

// IWYU pragma: begin_exports
#include "analyzer.hpp"
#include "blackjack.hpp"
#include "count.hpp"
#include "indices.hpp"
#include "simulate.hpp"
#include "strategy.hpp"
// IWYU pragma: end_exports
