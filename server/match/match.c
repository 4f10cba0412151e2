#include "match/match.h"

#include "base/alloc.h"
#include "base/json_write.h"

#include <assert.h>
#include <stdlib.h>

static void begin_step(struct match_step *step) {
    game_events_clear(&step->events);
    step->rows.length = 0;
}

void match_make_void(struct match *match, const char *fault) {
    match->fault = alloc_text(fault);
    match->wait = (struct game_wait){.wake_at = GAME_NEVER, .over = true};
}

bool match_refuse_void(struct refusal *why) {
    return refuse(why, "game_failed", NULL,
                  "the game's rules failed, so the match is void and counts for nothing");
}

/* With timers, or with bots, rules that never come to an end would fill the disk, or outgrow what
 * a restore can do. Another release of Lua may count work otherwise, so only live play is held to
 * it. */
static const char *find_fault(const struct match *match, bool replayed) {
    const char *fault = match->game->fault(match->state);
    if (!fault && !match->wait.over && match->journal_bytes > MATCH_MAX_JOURNAL_BYTES)
        return "its journal is full, and its rules give no result";
    if (!fault && !match->wait.over && !replayed && match->work > MATCH_MAX_WORK)
        return "its steps have used up the fuel of a whole match, and its rules give no result";
    return fault;
}

/* Whether the step has made the match void. Nothing of such a step is told or stored. */
static bool has_failed(struct match *match, struct match_step *step) {
    const char *fault = match->game->fault ? find_fault(match, step->events.replayed) : NULL;
    if (!fault)
        return false;
    match_make_void(match, fault);
    int work = step->events.work;
    begin_step(step);
    step->events.work = work;
    return true;
}

static void end_step(struct match *match, match_ms at, struct match_step *step) {
    match->reached = at;
    match->journal_bytes += step->rows.length;
    match->work += step->events.work;
    match->wait = match->game->waiting(match->state);
    has_failed(match, step);
}

struct match *match_create(const struct match_setup *setup, struct match_step *step) {
    struct game_terms terms = {0};
    struct refusal why;
    json_t *options = setup->game->check_options(setup->game, setup->options, &terms, &why);
    if (!options || setup->seats < terms.min_seats || setup->seats > terms.max_seats) {
        json_decref(options);
        return NULL;
    }
    struct match *match = alloc_zeroed(1, sizeof *match);
    match->game = setup->game;
    match->options = options;
    match_share_options(match, setup->options);
    match->terms = terms;
    match->seated = AUDIENCE_OF(setup->seats) - 1;
    match->first = setup->first;
    rng_seed(&match->rng, setup->seed);
    begin_step(step);
    match->state = setup->game->create(&(struct game_setup){.rules = setup->rules,
                                                            .options = match->options,
                                                            .seats = setup->seats,
                                                            .first = setup->first,
                                                            .rng = &match->rng,
                                                            .game = setup->game,
                                                            .replayed = step->events.replayed,
                                                            .work = &step->events.work});
    journal_write_setup(setup, &step->rows);
    end_step(match, 0, step);
    return match;
}

void match_share_options(struct match *match, const json_t *options) {
    if (!json_equal(match->options, options))
        return;
    json_t *own = match->options;
    match->options = json_incref((json_t *)options);
    json_decref(own);
}

void match_destroy(struct match *match) {
    if (!match)
        return;
    match->game->destroy(match->state);
    json_decref(match->options);
    free(match->fault);
    free(match);
}

void match_wake(struct match *match, struct match_step *step) {
    match_ms at = match->wait.wake_at > match->reached ? match->wait.wake_at : match->reached;
    begin_step(step);
    bool matters = match->game->wake(match->state, &step->events);
    if (matters || match->game->waiting(match->state).over)
        journal_write_time(at, &step->rows);
    end_step(match, at, step);
}

/* The rooms never break these rules, but a damaged journal might, and games rely on them. */
static bool fits_match(const struct match *match, const struct game_input *input) {
    if (input->at < match->reached)
        return false;
    bool seated = input->seat >= 0 && (match->seated & AUDIENCE_OF(input->seat));
    switch (input->kind) {
    case INPUT_MOVE:
    case INPUT_LEAVE:
        return seated;
    case INPUT_JOIN:
        return !seated && match->terms.late_join && input->seat < match->terms.max_seats;
    case INPUT_DEAL:
        return match->game->deal;
    case INPUT_OPTIONS:
        return match->game->with_friends;
    default:
        return true;
    }
}

static bool apply_options(struct match *match, const struct game_input *input,
                          struct match_step *step, struct refusal *why) {
    struct game_terms terms = {0};
    json_t *options = match->game->check_options(match->game, input->body, &terms, why);
    struct game_input canonical = *input;
    canonical.body = options;
    if (!options || !match->game->apply(match->state, &canonical, &step->events, why)) {
        json_decref(options);
        return false;
    }
    json_decref(match->options);
    match->options = options;
    match->terms = terms;
    return true;
}

static void note_input(struct match *match, const struct game_input *input) {
    if (input->kind == INPUT_JOIN)
        match->seated |= AUDIENCE_OF(input->seat);
    else if (input->kind == INPUT_LEAVE)
        match->seated &= ~AUDIENCE_OF(input->seat);
    else if (input->kind == INPUT_RESUME)
        match->interrupted = match->touched;
    else if (input->kind != INPUT_OPTIONS)
        match->touched = true;
}

bool match_apply(struct match *match, const struct game_input *input, struct match_step *step,
                 struct refusal *why) {
    assert(!match_wake_is_due(match, input->at));
    begin_step(step);
    if (match->wait.over || !fits_match(match, input))
        return refuse(why, "not_playing", NULL, "the match does not take that now");
    if (input->kind == INPUT_MOVE && match->journal_bytes > MATCH_MAX_JOURNAL_BYTES)
        return refuse_past(why, MATCH_MAX_JOURNAL_BYTES, "match_too_long", NULL,
                           "this match has used its %d MB of moves; start a new one",
                           MATCH_MAX_JOURNAL_BYTES >> 20);
    if (input->kind == INPUT_OPTIONS ? !apply_options(match, input, step, why)
                                     : !match->game->apply(match->state, input, &step->events, why))
        return has_failed(match, step) && match_refuse_void(why);
    note_input(match, input);
    journal_write_input(match->game, input, &step->rows);
    end_step(match, input->at, step);
    return !match->fault || match_refuse_void(why);
}

void match_mark_time(struct match *match, match_ms now, struct match_step *step) {
    assert(!match_wake_is_due(match, now));
    begin_step(step);
    if (now < match->reached)
        now = match->reached;
    journal_write_time(now, &step->rows);
    end_step(match, now, step);
}

void match_write_view(const struct match *match, int viewer, match_ms now, const char *key,
                      struct buffer *out) {
    json_write_object(out, key);
    match->game->view(match->state, viewer, match->wait.over ? match->reached : now, out);
    json_end_object(out);
}

void match_write_bot_view(const struct match *match, int seat, match_ms now, struct buffer *out) {
    if (match->game->bot_view)
        match->game->bot_view(match->state, seat, now, out);
    else
        match_write_view(match, seat, now, NULL, out);
}

void match_step_free(struct match_step *step) {
    game_events_free(&step->events);
    buffer_free(&step->rows);
}
