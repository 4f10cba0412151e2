/* What an organiser decides: an event's title, times and rounds, who runs it, and when it stops. */
#include "store/event_endings.h"

static bool organises_too_many(struct db *db, const char *player) {
    return db_number(db, "SELECT count(*) FROM events WHERE organiser = ? AND ended_at ISNULL",
                     AS_TEXT(player)) >= OPEN_EVENTS_AN_ORGANISER;
}

static void store_round(struct db *db, const char *code, int64_t number, const json_t *round) {
    db_run(db,
           "INSERT INTO event_rounds (event, number, game, options, public_options, min_seats,"
           " max_seats, against_clock, limit_s) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
           AS_TEXT(code), AS_INT(number), AS_FIELD(round, "game"), AS_FIELD(round, "options"),
           AS_FIELD(round, "public_options"), AS_FIELD(round, "min_seats"),
           AS_FIELD(round, "max_seats"), AS_INT(json_bool_at(round, "against_clock")),
           AS_FIELD(round, "limit_s"));
}

static json_t *create_event(const struct operation_context *context, const json_t *arguments) {
    struct db *db = context->db;
    const char *code = json_text_at(arguments, "code");
    const json_t *rounds = json_object_get(arguments, "rounds");
    if (organises_too_many(db, json_text_at(arguments, "by")))
        return operation_refusal("too_many_events", NULL,
                                 "you have all the open events that you may; finish one first");
    if (db_number(db, "SELECT count(*) FROM events WHERE " EVENT_IS_OPEN, NO_VALUES) >=
        MAX_OPEN_EVENTS)
        return operation_refusal("too_many_events", NULL,
                                 "this server has all the open events that it can take");
    if (db_number(db, "SELECT 1 FROM deleted_events WHERE code = ?", AS_TEXT(code)) ||
        !db_run(db,
                "INSERT INTO events (code, title, organiser, seed, rounds, wait_s, pause_s,"
                " starts_at, next_at, created_at, touched_at)"
                " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?8, ?9, ?9) ON CONFLICT DO NOTHING",
                AS_TEXT(code), AS_FIELD(arguments, "title"), AS_FIELD(arguments, "by"),
                AS_FIELD(arguments, "seed"), AS_INT((int64_t)json_array_size(rounds)),
                AS_FIELD(arguments, "wait_s"), AS_FIELD(arguments, "pause_s"),
                AS_FIELD(arguments, "starts_at"), AS_FIELD(arguments, "at")))
        return operation_refusal("code_taken", NULL, "another event has that code");
    for (size_t i = 0; i < json_array_size(rounds); i++)
        store_round(db, code, (int64_t)i + 1, json_array_get(rounds, i));
    return NULL;
}

/* Whether the arguments change it. Null clears it. */
static bool take_setting(const json_t *arguments, const char *key, int64_t *setting) {
    const json_t *value = json_object_get(arguments, key);
    int64_t before = *setting;
    if (value)
        *setting = json_is_null(value) ? EVENT_UNSET : json_integer_value(value);
    return *setting != before;
}

/* A pause that has run out already counts from now, so that nobody is taken by surprise. */
static int64_t end_of_pause(struct db *db, const struct event *event, int64_t at) {
    if (event->pause_s == EVENT_UNSET)
        return EVENT_UNSET;
    int64_t pause_ms = event->pause_s * 1000;
    int64_t ended_at =
        db_number(db, "SELECT ended_at FROM event_rounds WHERE event = ? AND number = ?",
                  AS_TEXT(event->code), AS_INT(event->round));
    return (ended_at + pause_ms > at ? ended_at : at) + pause_ms;
}

static json_t *edit(struct db *db, struct event *event, const json_t *arguments) {
    if (json_text_at(arguments, "title")[0])
        text_copy(event->title, sizeof event->title, json_text_at(arguments, "title"));
    if (take_setting(arguments, "starts_at", &event->starts_at)) {
        if (event->phase != EVENT_WAITING)
            return operation_refusal("bad_field", "starts_at",
                                     "\"starts_at\" cannot change once the event has begun");
        event->next_at = event->starts_at;
    }
    if (take_setting(arguments, "pause_s", &event->pause_s) && event->phase == EVENT_BETWEEN)
        event->next_at = end_of_pause(db, event, json_int_at(arguments, "at"));
    return NULL;
}

static json_t *add_round(struct db *db, struct event *event, const json_t *arguments) {
    if (event->rounds >= EVENT_MAX_ROUNDS)
        return operation_refusal("too_many_rounds", NULL,
                                 "this event has all the rounds that it may");
    store_round(db, event->code, ++event->rounds, json_object_get(arguments, "round"));
    return NULL;
}

static json_t *drop_round(struct db *db, struct event *event, const json_t *arguments) {
    int64_t number = json_int_at(arguments, "round");
    if (number <= event->round || number > event->rounds)
        return operation_refusal("bad_field", "round", "\"round\" must be one that has not begun");
    if (event->rounds == 1)
        return operation_refusal("bad_field", "round", "an event's only \"round\" must stay");
    db_run(db, "DELETE FROM event_rounds WHERE event = ? AND number = ?", AS_TEXT(event->code),
           AS_INT(number));
    for (; number < event->rounds; number++)
        db_run(db, "UPDATE event_rounds SET number = ?1 WHERE event = ?2 AND number = ?1 + 1",
               AS_INT(number), AS_TEXT(event->code));
    if (--event->rounds == event->round && event->phase == EVENT_BETWEEN)
        event_end(db, event, json_int_at(arguments, "at"));
    return NULL;
}

static json_t *hand_over(struct db *db, struct event *event, const json_t *arguments) {
    const char *player = json_text_at(arguments, "player");
    if (strcmp(player, event->organiser) == 0)
        return NULL;
    if (!db_number(db,
                   "SELECT 1 FROM event_players CROSS JOIN players p ON p.id = player"
                   " WHERE event = ? AND player = ? AND NOT removed AND NOT banned",
                   AS_TEXT(event->code), AS_TEXT(player)))
        return operation_refusal("no_such_player", "player", "that player is not in this event");
    if (organises_too_many(db, player))
        return operation_refusal("too_many_events", "player",
                                 "that player has all the open events that they may");
    text_copy(event->organiser, sizeof event->organiser, player);
    return NULL;
}

static json_t *finish(struct db *db, struct event *event, const json_t *arguments) {
    if (event->phase == EVENT_WAITING)
        return event_delete(db, event->code);
    if (event->phase == EVENT_PLAYING)
        return operation_refusal("round_in_play", NULL, "a table is still in play");
    event_end(db, event, json_int_at(arguments, "at"));
    return NULL;
}

static json_t *edit_event(const struct operation_context *context, const json_t *arguments) {
    return event_apply(context->db, arguments, edit);
}

static json_t *add_event_round(const struct operation_context *context, const json_t *arguments) {
    return event_apply(context->db, arguments, add_round);
}

static json_t *drop_event_round(const struct operation_context *context, const json_t *arguments) {
    return event_apply(context->db, arguments, drop_round);
}

static json_t *hand_over_event(const struct operation_context *context, const json_t *arguments) {
    return event_apply(context->db, arguments, hand_over);
}

static json_t *finish_event(const struct operation_context *context, const json_t *arguments) {
    return event_apply(context->db, arguments, finish);
}

const struct operation event_plan_operations[] = {
    {"create_event", OPERATION_WRITE, create_event},
    {"edit_event", OPERATION_WRITE, edit_event},
    {"add_event_round", OPERATION_WRITE, add_event_round},
    {"drop_event_round", OPERATION_WRITE, drop_event_round},
    {"hand_over_event", OPERATION_WRITE, hand_over_event},
    {"finish_event", OPERATION_WRITE, finish_event},
    {0},
};
