-- For two, with no bots. Whoever takes first wins, and the rules fail when someone leaves.
return {
  seats = 2,
  setup = function() return {} end,
  moves = { take = { play = function(state, seat) state.winner = seat end } },
  leave = function() error("the leave broke") end,
  view = function(state) return { taken = state.winner ~= nil } end,
  result = function(state) return state.winner and { winner = state.winner } end,
}
