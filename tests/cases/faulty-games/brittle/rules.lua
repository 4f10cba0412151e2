-- Seats step in turn, and the sixth step wins. The option `flaw` makes the rules go wrong.
local FLAWS = {
  "none", "setup", "over_at_once", "timer", "ticks", "one_timer", "all_at_once",
  "bot", "refused_bot", "silent_bot", "secretive_bot",
}
local TIMERS = { timer = 2, ticks = 0.05, one_timer = 2, all_at_once = 20 }

local function step(state, seat)
  state.steps, state.last = state.steps + 1, seat
  if state.to_move then state.to_move = (seat + 1) % state.seats end
end

return {
  title = { en = "Brittle", ko = "살얼음" },
  seats = { min = 1, max = 4 },
  options = { { name = "flaw", choices = FLAWS, default = "none" } },
  setup = function(seats, options)
    local flaw = options.flaw
    if flaw == "setup" then error("the set-up broke") end
    set_timer(TIMERS[flaw])
    return {
      flaw = flaw, seats = seats, steps = flaw == "over_at_once" and 6 or 0, last = 0, ticks = 0,
      thoughts = 0, to_move = flaw ~= "all_at_once" and 0 or nil,
    }
  end,
  moves = {
    step = { play = step },
    crash = { any_time = true, play = function(state) state.steps = state.missing.field end },
    cheat = { play = function() refuse("wrong_mode", "That is never allowed") end },
    -- No view shows the first two.
    think = { play = function(state, seat)
      state.thoughts = state.thoughts + 1
      if state.thoughts % 3 == 0 then step(state, seat) end
    end },
    say = { any_time = true, fields = { words = text(12), aside = optional(text(3)) },
      play = function(state, _, move) state.said = move.words .. (move.aside or "") end },
  },
  timeout = function(state)
    if state.flaw == "timer" then error("the timer broke") end
    state.ticks = state.ticks + 1
    if state.flaw ~= "one_timer" or state.ticks < 2 then set_timer(TIMERS[state.flaw]) end
  end,
  view = function(state)
    return { flaw = state.flaw, steps = state.steps, ticks = state.ticks, said = state.said or "",
      to_move = state.to_move }
  end,
  result = function(state) return state.steps >= 6 and { winner = state.last } or nil end,
  bot = function(view)
    if view.flaw == "bot" then error("the bot broke") end
    if view.flaw == "silent_bot" then return nil end
    return { type = ({ refused_bot = "cheat", secretive_bot = "think" })[view.flaw] or "step" }
  end,
}
