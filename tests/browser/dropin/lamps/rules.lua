-- One seat, a timer, and a view that uses most of what it is given. Three lit lamps end it.
return {
  title = "Lamps",
  seats = 1,
  setup = function()
    set_timer(600)
    return { lit = {}, claps = 0 }
  end,
  moves = {
    light = {
      fields = { lamp = number(0, 8) },
      play = function(state, _, move)
        if move.lamp == 0 then refuse("room_full") end
        table.insert(state.lit, move.lamp)
      end,
    },
    clap = { play = function(state) state.claps = state.claps + 1 end },
  },
  timeout = function(state) state.late = true end,
  view = function(state) return { lit = state.lit, claps = state.claps, left_ms = time_left() } end,
  result = function(state)
    return (#state.lit == 3 or state.late) and { scores = { [0] = #state.lit } } or nil
  end,
}
