-- Prints the fingerprint of the pinned games.
local blackjack = require("blackjack")

local hash = 0
local function mix(x) hash = (hash * 31 + x % 1000000007) % 1000000007 end

local function index_of(card)
    return 4 * (("A23456789TJQK"):find(card:sub(1, 1)) - 1) + ("CDHS"):find(card:sub(2)) - 1
end

for _, rules in ipairs({
    "vegas-strip", "european", "fixed-aces", "decks=1 penetration=1 H17 ES RSA HSA charlie=6",
    "decks=0 6:5",
}) do
    local game = blackjack.Game.new(rules, { seats = 3, seed = 2026 })
    for _ = 1, 400 do
        game:deal({ 10, 25, 5 })
        while not game:over() do
            local legal = game:legal_actions()
            game:act(legal[game:step() % #legal + 1])
        end
        for _, event in ipairs(game:events()) do
            local dealt = event.kind == "card" or event.kind == "reveal"
            if dealt and event.card then mix(index_of(event.card)) end
        end
        mix(game:net())
    end
end
print(hash)
