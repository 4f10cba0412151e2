-- Each step takes nearly all its fuel and next to no time, since gsub is paid for by its worst case.
local text, replacement = ("a"):rep(300), ("%"):rep(200)

---@param state table
local function burn(state)
  for _ = 1, 4 do text:gsub("b", replacement) end
  state.steps = state.steps + 1
end

return {
  seats = 1,
  options = { { name = "steps", min = 1, max = 9999, default = 1200 } },
  setup = function(_, options) return { steps = 0, last = options.steps } end,
  moves = {
    go = { play = burn },
    fail = { play = function(state) burn(state) refuse("out_of_range") end },
  },
  view = function(state) return { steps = state.steps } end,
  result = function(state) return state.steps == state.last and { winner = 0 } end,
}
