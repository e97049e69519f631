-- Blackjack in a terminal, told from the events, as a LÖVE game would animate them.
--     luajit play.lua [RULES] [SEED]
package.path = arg[0]:gsub("play.lua$", "?.lua;") .. package.path
local blackjack = require("blackjack")

local game = blackjack.Game.new(arg[1] or "vegas-strip", { seed = tonumber(arg[2]) })

-- Tells the events after the first `told`, and returns how many there are.
local function tell(told)
    local events = game:events()
    for index = told + 1, #events do
        local event = events[index]
        if event.card then
            print(("%-7s %s (%d)"):format(event.seat and "You:" or "Dealer:", event.card, event.value))
        elseif event.kind == "payment" then
            print(("%s %+d\n"):format(event.outcome, event.amount))
        end
    end
    return #events
end

while true do
    game:deal({ 10 })
    local told = tell(0)
    while not game:over() do
        io.write(table.concat(game:legal_actions(), " "), " > ")
        io.flush()
        local answer = io.read()
        if not answer then return end
        local played, refusal = pcall(game.act, game, answer)
        if not played then print(refusal) end
        told = tell(told)
    end
end
