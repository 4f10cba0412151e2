#include "authoring/bout.h"

#include "base/json_write.h"
#include "games/dropin/callbacks.h"
#include "match/playback.h"

#include <stdarg.h>
#include <stdio.h>

void bout_blame(struct bout *bout, int line, const char *format, ...) {
    if (bout->fault[0])
        return;
    size_t size = sizeof bout->fault;
    int used = line ? snprintf(bout->fault, size, "%s/rules.lua:%d: ", bout->game->id, line) : 0;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(bout->fault + used, size - (size_t)used, format, arguments);
    va_end(arguments);
    text_make_printable(bout->fault);
}

static uint64_t digest_bytes(uint64_t digest, const void *bytes, size_t length) {
    for (size_t i = 0; i < length; i++)
        digest = (digest ^ ((const uint8_t *)bytes)[i]) * UINT64_C(0x100000001b3);
    return digest;
}

static void note_events(const struct game_events *events, struct buffer *digests) {
    uint64_t digest = digest_bytes(1, events->text.data, events->text.length);
    for (int i = 0; i < events->count; i++)
        digest = digest_bytes(digest, &events->list[i].to, sizeof(audience));
    if (events->count > 0)
        buffer_append(digests, &digest, sizeof digest);
}

/* Frees `text`. */
static json_t *parse(struct buffer *text) {
    json_t *value = json_loadb(text->data, text->length, JSON_ALLOW_NUL, NULL);
    buffer_free(text);
    return value;
}

static json_t *read_view(const struct bout *bout, int viewer) {
    struct buffer text = {0};
    match_write_view(bout->match, viewer, bout->match->reached, NULL, &text);
    return parse(&text);
}

bool bout_shows(const struct bout *bout, int seat, const char *field) {
    json_t *view = read_view(bout, seat);
    const json_t *value = json_object_get(view, field);
    bool shown = value && !json_is_null(value);
    json_decref(view);
    return shown;
}

static bool is_clock(const char *field) {
    size_t length = strlen(field);
    return length >= 3 && strcmp(field + length - 3, "_ms") == 0;
}

static const char *find_field_missing_from(json_t *one, const json_t *other) {
    const char *field;
    json_t *value;
    json_object_foreach(one, field, value) {
        if (!is_clock(field) && !json_equal(value, json_object_get(other, field)))
            return field;
    }
    return NULL;
}

static void follow_diffs(struct bout *bout) {
    const struct game_events *events = &bout->step.events;
    for (int i = 0; i < events->count; i++) {
        if (!(events->list[i].to & AUDIENCE_OF(bout->viewer)))
            continue;
        struct buffer text = {0};
        json_write_object(&text, NULL);
        game_events_write(events, i, &text);
        json_end_object(&text);
        json_object_update_new(bout->folded, parse(&text));
    }
    json_t *view = read_view(bout, bout->viewer);
    const char *field = find_field_missing_from(view, bout->folded);
    if (field || (field = find_field_missing_from(bout->folded, view)))
        bout_blame(bout, callback_line(bout->game, CALLBACK_VIEW),
                   "the diffs that were sent do not add up to the view's \"%.60s\"", field);
    json_decref(view);
}

static bool take_fault(struct bout *bout) {
    const char *fault = bout->game->fault(bout->match->state);
    if (fault)
        bout_blame(bout, 0, "%s", fault);
    else if (bout->match->fault)
        bout_blame(bout, callback_line(bout->game, CALLBACK_RESULT), "the match is void: %s",
                   bout->match->fault);
    return bout->match->fault;
}

static void note_fuel(struct bout *bout, int line) {
    if (bout->step.events.work > bout->most_fuel) {
        bout->most_fuel = bout->step.events.work;
        bout->most_fuel_line = line;
    }
}

/* A replay is one viewer's. */
static size_t longest_event(const struct game_events *events) {
    size_t longest = 0, end = events->text.length;
    for (int i = events->count; i-- > 0; end = events->list[i].start)
        longest = end - events->list[i].start > longest ? end - events->list[i].start : longest;
    return longest;
}

static void keep_step(struct bout *bout) {
    bout->replay_bytes += (int64_t)longest_event(&bout->step.events);
    buffer_append(&bout->journal, bout->step.rows.data, bout->step.rows.length);
    note_events(&bout->step.events, &bout->digests);
    if (bout->folded)
        follow_diffs(bout);
}

void bout_open(struct bout *bout, const struct registry *games, const struct match_setup *setup,
               int viewer) {
    *bout = (struct bout){.games = games,
                          .game = setup->game,
                          .seats = setup->seats,
                          .last_type = -1,
                          .viewer = viewer};
    bout->match = match_create(setup, &bout->step);
    journal_write_setup(setup, &bout->journal);
    if (!take_fault(bout) && viewer >= 0)
        bout->folded = read_view(bout, viewer);
}

void bout_close(struct bout *bout) {
    match_destroy(bout->match);
    match_step_free(&bout->step);
    buffer_free(&bout->journal);
    buffer_free(&bout->digests);
    json_decref(bout->folded);
}

void bout_wait_until(struct bout *bout, match_ms time) {
    while (!bout->fault[0] && match_wake_is_due(bout->match, time)) {
        match_ms due = bout->match->wait.wake_at;
        match_wake(bout->match, &bout->step);
        bout->wakes++;
        note_fuel(bout, callback_line(bout->game, CALLBACK_TIMEOUT));
        if (take_fault(bout))
            journal_write_time(due, &bout->journal);
        else
            keep_step(bout);
    }
    bout->now = time;
}

static bool apply(struct bout *bout, struct game_input input) {
    input.at = bout->now;
    bool accepted = match_apply(bout->match, &input, &bout->step, &bout->refusal);
    if (take_fault(bout)) {
        journal_write_input(bout->game, &input, &bout->journal);
        return true;
    }
    if (accepted)
        keep_step(bout);
    return accepted;
}

bool bout_move(struct bout *bout, int seat, const struct move *move) {
    bool accepted =
        apply(bout, (struct game_input){.kind = INPUT_MOVE, .seat = seat, .move = move});
    note_fuel(bout, callback_move_line(bout->game, move->type));
    bout->moves += accepted;
    bout->refusals += !accepted;
    if (accepted)
        bout->last_type = move->type;
    return accepted;
}

void bout_leave(struct bout *bout, int seat) {
    apply(bout, (struct game_input){.kind = INPUT_LEAVE, .seat = seat});
}

/* All that can be learnt of a match as it stands. */
static void write_standing(const struct match *match, int seats, struct buffer *out) {
    for (int seat = 0; seat <= seats; seat++)
        match_write_view(match, seat < seats ? seat : VIEWER_SPECTATOR, match->reached, NULL, out);
    json_write_int(out, "wake_at", match->wait.wake_at);
    json_write_int(out, "to_move", (int64_t)match->wait.to_move);
    if (!match->wait.over)
        return;
    struct game_result result = {0};
    match->game->result(match->state, &result);
    for (int seat = 0; seat < seats; seat++) {
        json_write_int(out, "rank", result.seat[seat].rank);
        json_write_int(out, "score", result.seat[seat].score);
        json_decref(result.seat[seat].details);
    }
    json_decref(result.summary);
}

static bool are_equal(const struct buffer *a, const struct buffer *b) {
    return a->length == b->length && (a->length == 0 || memcmp(a->data, b->data, a->length) == 0);
}

static bool stands_alike(const struct bout *bout, const struct match *rebuilt) {
    struct buffer live = {0}, replayed = {0};
    write_standing(bout->match, bout->seats, &live);
    write_standing(rebuilt, bout->seats, &replayed);
    bool alike = are_equal(&live, &replayed);
    buffer_free(&live);
    buffer_free(&replayed);
    return alike;
}

static bool agrees_so_far(const struct buffer *live, const struct buffer *replayed) {
    size_t last = replayed->length - sizeof(uint64_t);
    return replayed->length == 0 ||
           (replayed->length <= live->length &&
            memcmp(live->data + last, replayed->data + last, sizeof(uint64_t)) == 0);
}

/* The rebuilt match, or NULL after a fault. */
static struct match *rebuild(struct bout *bout) {
    struct playback playback;
    struct budget budget = {.units_left = INT64_MAX};
    struct buffer digests = {0};
    int line = callback_line(bout->game, CALLBACK_SETUP);
    playback_open(bout->games, &playback, bout->journal.data, bout->journal.length);
    while (playback.status == PLAYBACK_RUNNING && agrees_so_far(&bout->digests, &digests)) {
        const struct game_input *next = playback_next_move(&playback);
        if (next)
            line = callback_move_line(bout->game, next->move->type);
        if (playback_advance(&playback, &budget))
            note_events(&playback.step.events, &digests);
    }
    struct match *rebuilt = NULL;
    if (playback.status == PLAYBACK_ENDED && are_equal(&bout->digests, &digests) &&
        stands_alike(bout, playback.match)) {
        rebuilt = playback.match;
        playback.match = NULL;
    } else {
        bout_blame(bout, line, "the replay differs from the match as it was played, by move %d",
                   (int)playback.moves);
    }
    buffer_free(&digests);
    playback_close(&playback);
    return rebuilt;
}

void bout_replay(struct bout *bout) {
    match_destroy(rebuild(bout));
}

void bout_restart(struct bout *bout) {
    struct match *rebuilt = rebuild(bout);
    if (!rebuilt)
        return;
    match_destroy(bout->match);
    bout->match = rebuilt;
    apply(bout, (struct game_input){.kind = INPUT_RESUME, .seat = -1});
}
