#include "games/dropin/state.h"

#include "base/json_write.h"
#include "games/dropin/move_tables.h"
#include "games/dropin/slips.h"
#include "games/dropin/standing.h"
#include "games/dropin/values.h"
#include "games/dropin/views.h"

#include <stdlib.h>

/* A step that passed once must pass again: on a slower machine, or under another release of Lua. */
enum {
    AGAIN_FUEL = 4 * DROPIN_STEP_FUEL,
    AGAIN_CPU_MS = 1000,
    AGAIN_MEMORY = 2 * DROPIN_MAX_MEMORY
};

struct state {
    const struct edition *edition;
    struct sandbox sandbox; /* Closed once the match is over. */
    audience present;
    match_ms timer_ends_at;
    char *fault;
    struct standing standing;
    struct game_progress progress;
    int view_count;
    struct buffer views[]; /* One a seat unless they share it, and then the spectators'. */
};

struct step {
    struct state *state;
    const struct game_input *input; /* Of a timeout or the set-up too, for its time. */
    const struct game_setup *setup; /* For the set-up. */
    struct view_update update;
    int view; /* The one being worked out. */
    int work; /* The fuel that it took. */
    struct buffer diffs;
    size_t diff_ends[GAME_MAX_SEATS + 1];
};

static int view_of(const struct state *state, int viewer) {
    return viewer < state->view_count ? viewer : state->view_count - 1;
}

static int64_t time_left_ms(const struct state *state, match_ms now) {
    if (state->timer_ends_at == GAME_NEVER)
        return VIEW_NO_TIMER;
    return state->timer_ends_at > now ? state->timer_ends_at - now : 0;
}

static void set_up(struct sandbox *sandbox, void *context) {
    const struct step *step = context;
    script_load(sandbox->lua, step->state->edition);
    script_push(sandbox->lua, step->state->edition, CALLBACK_SETUP);
    lua_pushinteger(sandbox->lua, step->state->standing.seats);
    value_push(sandbox->lua, step->setup->options);
    lua_pushinteger(sandbox->lua, step->setup->first);
    lua_call(sandbox->lua, 3, 1);
    script_keep_state(sandbox->lua);
    sandbox_tidy(sandbox);
}

static void play(struct sandbox *sandbox, void *context) {
    const struct step *step = context;
    const struct edition *edition = step->state->edition;
    move_table_push(sandbox->lua, edition->moves, step->input->move);
    script_play(sandbox->lua, edition, step->input->move->type, step->input->seat);
    sandbox_tidy(sandbox);
}

static void time_out(struct sandbox *sandbox, void *context) {
    const struct step *step = context;
    script_time_out(sandbox->lua, step->state->edition);
    sandbox_tidy(sandbox);
}

static void leave(struct sandbox *sandbox, void *context) {
    const struct step *step = context;
    step->state->present &= ~AUDIENCE_OF(step->input->seat);
    if (!step->state->edition->callback_lines[CALLBACK_LEAVE])
        return;
    script_push(sandbox->lua, step->state->edition, CALLBACK_LEAVE);
    lua_rawgeti(sandbox->lua, LUA_REGISTRYINDEX, SLOT_STATE);
    lua_pushinteger(sandbox->lua, step->input->seat);
    lua_call(sandbox->lua, 2, 0);
}

/* Whoever was thinking has to reconnect first, so the timer starts afresh. */
static void resume(struct sandbox *sandbox, void *context) {
    (void)context;
    sandbox->timer.changed = sandbox->timer.ms > 0;
}

static void read_standing(struct sandbox *sandbox, void *context) {
    const struct step *step = context;
    struct state *state = step->state;
    const struct edition *edition = state->edition;
    struct standing *standing = &state->standing;
    standing_read(sandbox->lua, edition, standing);
    if (standing->over)
        return;
    standing->to_move &= state->present;
    if (step->input->kind == INPUT_LEAVE &&
        (!state->present || !edition->callback_lines[CALLBACK_LEAVE]))
        standing_forfeit(standing, state->present);
    else if (!standing->to_move && !sandbox->timer.ms && !edition->any_time)
        sandbox_fail(sandbox->lua,
                     "after %s the match is stuck: result gives nil, no timer runs, and "
                     "state.to_move names nobody who is still playing",
                     sandbox->callee.name);
}

static void read_view(struct sandbox *sandbox, void *context) {
    struct step *step = context;
    struct state *state = step->state;
    bool is_public = step->view == state->view_count - 1;
    script_push_view(sandbox->lua, state->edition, is_public ? VIEWER_SPECTATOR : step->view);
    view_update(sandbox->lua, &state->views[step->view], &step->update);
    step->diff_ends[step->view] = step->diffs.length;
    if (is_public && state->edition->callback_lines[CALLBACK_PROGRESS])
        standing_read_progress(sandbox->lua, state->edition, state->standing.seats,
                               &state->progress);
}

/* Follows a change to the state with the result, the timer and the views. */
static enum sandbox_status settle(struct step *step) {
    struct state *state = step->state;
    struct sandbox *sandbox = &state->sandbox;
    bool timer_changed = sandbox->timer.changed;
    sandbox->timer.changed = false;
    sandbox_save(sandbox);
    enum sandbox_status status = sandbox_peek(sandbox, read_standing, step);
    if (state->standing.over || !sandbox->timer.ms) {
        timer_changed = state->timer_ends_at != GAME_NEVER;
        state->timer_ends_at = GAME_NEVER;
    } else if (timer_changed) {
        state->timer_ends_at = step->input->at + sandbox->timer.ms;
    }
    step->update = (struct view_update){.time_left_ms = time_left_ms(state, step->input->at),
                                        .timer_changed = timer_changed,
                                        .diffs = &step->diffs};
    for (; status == SANDBOX_OK && step->view < state->view_count; step->view++)
        status = sandbox_peek(sandbox, read_view, step);
    return status;
}

static audience viewers_of(const struct state *state, int view) {
    return view < state->view_count - 1 ? AUDIENCE_OF(view)
                                        : AUDIENCE_ALL & ~(AUDIENCE_OF(view) - 1);
}

static const char *diff_of(const struct step *step, int view, size_t *length) {
    size_t start = view ? step->diff_ends[view - 1] : 0;
    *length = step->diff_ends[view] - start;
    return *length ? step->diffs.data + start : "";
}

/* Whoever sees no change is sent nothing, since even an empty diff would tell of a secret move. */
static void emit_diffs(const struct step *step, struct game_events *out) {
    const struct state *state = step->state;
    audience served = 0, mover = step->input->move ? AUDIENCE_OF(step->input->seat) : 0;
    for (int view = 0; view < state->view_count; view++) {
        audience to = viewers_of(state, view);
        if (to & served)
            continue;
        size_t length, other_length;
        const char *diff = diff_of(step, view, &length);
        for (int other = view + 1; other < state->view_count; other++) {
            const char *other_diff = diff_of(step, other, &other_length);
            if (other_length == length && memcmp(other_diff, diff, length) == 0)
                to |= viewers_of(state, other);
        }
        served |= to;
        to &= length ? AUDIENCE_ALL : mover;
        if (game_is_heard(out, to))
            buffer_append(game_emit(out, to), diff, length);
    }
    /* Bots are asked again only after an event. */
    if (out->count == 0 && !mover)
        game_emit(out, AUDIENCE_OF(VIEWER_REPLAY));
}

static void begin_work(struct state *state, struct sandbox_step *work, bool again) {
    sandbox_begin(&state->sandbox, work, again ? AGAIN_FUEL : DROPIN_STEP_FUEL,
                  again ? AGAIN_CPU_MS : DROPIN_STEP_CPU_MS, NULL);
    if (again)
        work->max_memory = AGAIN_MEMORY;
    state->sandbox.prints = state->edition->prints && !again;
}

/* `out` is NULL for the set-up. `why` is for a move. */
static bool take_step(struct step *step, sandbox_work *change, bool replayed,
                      struct game_events *out, struct refusal *why) {
    struct state *state = step->state;
    struct sandbox *sandbox = &state->sandbox;
    struct sandbox_step work;
    begin_work(state, &work, replayed);
    int64_t fuel = work.fuel;
    struct rng stream = *sandbox->rng;
    if (change == play)
        sandbox_save(sandbox);
    enum sandbox_status status = sandbox_run(sandbox, change, step);
    if (status == SANDBOX_OK)
        status = settle(step);

    if (status == SANDBOX_REFUSED) {
        sandbox_restore(sandbox);
        *sandbox->rng = stream;
    } else if (status != SANDBOX_OK) {
        slips_explain(&work.why, state->edition->game.source);
        state->fault = alloc_text(work.why.message);
        state->timer_ends_at = GAME_NEVER;
        standing_forfeit(&state->standing, 0);
        refusal_set(&work.why, "game_failed", NULL, "The game's rules failed");
    } else if (out) {
        emit_diffs(step, out);
    }
    step->work = (int)(fuel - (work.fuel > 0 ? work.fuel : 0));
    if (out)
        out->work += step->work;
    if (why && status != SANDBOX_OK)
        *why = work.why;
    buffer_free(&step->update.draft);
    buffer_free(&step->diffs);
    sandbox_end(sandbox);
    if (state->standing.over)
        sandbox_close(sandbox);
    return status == SANDBOX_OK;
}

static struct game_state *create(const struct game_setup *setup) {
    const struct edition *edition = edition_of(setup->game);
    int view_count = edition->view_is_shared ? 1 : setup->seats + 1;
    struct state *state =
        alloc_zeroed(1, sizeof *state + (size_t)view_count * sizeof *state->views);
    state->edition = edition;
    state->present = AUDIENCE_OF(setup->seats) - 1;
    state->timer_ends_at = GAME_NEVER;
    state->standing.seats = setup->seats;
    state->view_count = view_count;
    script_open(&state->sandbox, edition, SANDBOX_MATCH, setup->rng);
    struct step step = {.state = state, .input = &(struct game_input){0}, .setup = setup};
    take_step(&step, set_up, setup->replayed, NULL, NULL);
    if (setup->work)
        *setup->work = step.work;
    return (struct game_state *)state;
}

static void destroy(struct game_state *any) {
    struct state *state = (struct state *)any;
    sandbox_close(&state->sandbox);
    for (int view = 0; view < state->view_count; view++)
        buffer_free(&state->views[view]);
    free(state->fault);
    free(state);
}

static bool apply(struct game_state *any, const struct game_input *input, struct game_events *out,
                  struct refusal *why) {
    struct state *state = (struct state *)any;
    struct step step = {.state = state, .input = input};
    if (input->kind == INPUT_LEAVE || input->kind == INPUT_RESUME)
        return take_step(&step, input->kind == INPUT_LEAVE ? leave : resume, out->replayed, out,
                         why);
    if (input->kind != INPUT_MOVE)
        return refuse(why, "match_in_play", NULL, "This game's seats and options cannot change");
    return standing_check_turn(&state->standing, state->edition, input->seat, input->move->type,
                               why) &&
           take_step(&step, play, out->replayed, out, why);
}

static bool wake(struct game_state *any, struct game_events *out) {
    struct state *state = (struct state *)any;
    struct step step = {.state = state, .input = &(struct game_input){.at = state->timer_ends_at}};
    take_step(&step, time_out, out->replayed, out, NULL);
    return true;
}

static struct game_wait waiting(const struct game_state *any) {
    const struct state *state = (const struct state *)any;
    return (struct game_wait){.wake_at = state->timer_ends_at,
                              .to_move = state->standing.to_move,
                              .over = state->standing.over};
}

static void view(const struct game_state *any, int viewer, match_ms now, struct buffer *out) {
    const struct state *state = (const struct state *)any;
    view_write(&state->views[view_of(state, viewer)], time_left_ms(state, now), out);
}

struct bot_sight {
    const struct edition *edition;
    int seat;
    struct value_writer writer;
};

static void write_exact_view(struct sandbox *sandbox, void *context) {
    struct bot_sight *sight = context;
    script_push_view(sandbox->lua, sight->edition, sight->seat);
    value_write(&sight->writer);
}

/* The one thing that runs Lua between steps. It is undone, and the same view has passed before. */
static void bot_view(const struct game_state *any, int seat, match_ms now, struct buffer *out) {
    struct state *state = (struct state *)any;
    struct sandbox *sandbox = &state->sandbox;
    struct buffer text = {0};
    struct bot_sight sight = {state->edition,
                              seat,
                              {.lua = sandbox->lua,
                               .out = &text,
                               .limit = SIZE_MAX,
                               .exact = true,
                               .time_left_ms = time_left_ms(state, now)}};
    json_write_object(out, NULL);
    json_write_int(out, "seats", state->standing.seats);
    if (!state->standing.over) {
        struct sandbox_step work;
        begin_work(state, &work, true);
        sandbox_save(sandbox);
        if (sandbox_peek(sandbox, write_exact_view, &sight) == SANDBOX_OK)
            json_write_raw(out, "view", text.data, text.length);
        sandbox_end(sandbox);
    }
    json_end_object(out);
    buffer_free(&text);
}

static void progress(const struct game_state *any, struct game_progress *out) {
    const struct state *state = (const struct state *)any;
    if (!state->edition->callback_lines[CALLBACK_PROGRESS])
        return;
    out->done = state->progress.done;
    for (int seat = 0; seat < state->standing.seats; seat++) {
        out->seat[seat] = state->progress.seat[seat];
        out->seat[seat].bar = PROGRESS_NONE;
    }
}

static void result(const struct game_state *any, struct game_result *out) {
    const struct standing *standing = &((const struct state *)any)->standing;
    *out = standing->result;
    for (int seat = 0; seat < standing->seats && !standing->scored; seat++)
        out->seat[seat].details = json_pack("{s:b}", "scored", false);
}

static const char *fault(const struct game_state *any) {
    return ((const struct state *)any)->fault;
}

void dropin_state_install(struct game *game) {
    game->rotates_first = true;
    game->create = create;
    game->destroy = destroy;
    game->apply = apply;
    game->wake = wake;
    game->waiting = waiting;
    game->view = view;
    game->bot_view = bot_view;
    game->progress = progress;
    game->result = result;
    game->fault = fault;
}
