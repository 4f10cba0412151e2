-- The plainest game: no styles and no strings. Whoever takes the last stick wins.
return {
  title = { en = "Sticks", ko = "막대기" },
  pitch = "Take one, two or three. The last stick wins.",
  seats = { min = 2, max = 4 },
  options = {
    { name = "sticks", min = 1, max = 99, default = 12 },
    { name = "pace", choices = { "Slow", "fast" }, default = "Slow" },
    { name = "room", label = { en = "Roomy", ko = "넉넉하게" }, default = false },
  },
  setup = function(seats, options)
    return { left = options.sticks, seats = seats, to_move = 0, said = "" }
  end,
  moves = {
    take = {
      fields = { count = number(1, 3) },
      play = function(state, seat, move)
        if move.count > state.left then refuse("too_many", "There are not that many") end
        print("seat", seat, "takes", move.count)
        state.left, state.last = state.left - move.count, seat
        state.to_move = (seat + 1) % state.seats
      end,
    },
    say = {
      fields = { words = text(60) },
      any_time = true,
      play = function(state, _, move) state.said = move.words end,
    },
  },
  view = function(state, seat)
    return { left = state.left, to_move = state.to_move, said = state.said, mine = seat }
  end,
  result = function(state) return state.left == 0 and { winner = state.last } or nil end,
  bot = function(view, seat) return view.to_move == seat and { type = "take", count = 1 } or nil end,
}
