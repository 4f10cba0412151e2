/* Who is in an event. */
#include "store/event.h"

/* How long a round that was due with nobody there waits after the first has come. */
enum { LATE_START_MS = 30000 };

/* {away, removed}, or NULL if they never joined. */
static json_t *find_entry(struct db *db, const struct event *event, const json_t *arguments) {
    return db_row(db,
                  "SELECT away AS 'away?', removed AS 'removed?' FROM event_players"
                  " WHERE event = ? AND player = ?",
                  AS_TEXT(event->code), AS_FIELD(arguments, "player"));
}

static json_t *refuse_stranger(void) {
    return operation_refusal("no_such_player", "player", "that player has not joined this event");
}

static json_t *refuse_full(void) {
    return operation_refusal("event_full", NULL, "this event has all the players that it can take");
}

static bool set_away(struct db *db, const struct event *event, const json_t *arguments, bool away) {
    return db_run(
        db, "UPDATE event_players SET away = ?1 WHERE event = ?2 AND player = ?3 AND away != ?1",
        AS_INT(away), AS_TEXT(event->code), AS_FIELD(arguments, "player"));
}

static void resume_schedule(struct event *event, int64_t at) {
    bool is_scheduled = event->phase == EVENT_WAITING
                            ? event->starts_at != EVENT_UNSET
                            : event->phase == EVENT_BETWEEN && event->pause_s != EVENT_UNSET;
    if (is_scheduled && event->next_at == EVENT_UNSET)
        event->next_at = at + LATE_START_MS;
}

static json_t *add_player(struct db *db, struct event *event, const json_t *arguments) {
    if (event->players >= EVENT_MAX_PLAYERS || event->arrivals >= EVENT_MAX_ARRIVALS)
        return refuse_full();
    event->players++;
    event->arrivals++;
    db_run(db, "INSERT INTO event_players (event, player, arrival) VALUES (?, ?, ?)",
           AS_TEXT(event->code), AS_FIELD(arguments, "player"), AS_INT(event->arrivals));
    return NULL;
}

static json_t *join(struct db *db, struct event *event, const json_t *arguments) {
    json_t *entry = find_entry(db, event, arguments), *answer = NULL;
    if (!entry)
        answer = add_player(db, event, arguments);
    else if (json_bool_at(entry, "removed"))
        answer = operation_refusal("kicked", NULL, "the organiser removed you from this event");
    else if (!set_away(db, event, arguments, false))
        answer = event_brief(event);
    json_decref(entry);
    resume_schedule(event, json_int_at(arguments, "at"));
    return answer;
}

static json_t *leave(struct db *db, struct event *event, const json_t *arguments) {
    return set_away(db, event, arguments, true) ? NULL : event_brief(event);
}

/* Their table's hub hears of it in the answer to its next report. */
static json_t *remove_player(struct db *db, struct event *event, const json_t *arguments) {
    json_t *entry = find_entry(db, event, arguments);
    if (!entry)
        return refuse_stranger();
    event->players -= !json_bool_at(entry, "removed");
    json_decref(entry);
    db_run(db, "UPDATE event_players SET removed = 1 WHERE event = ? AND player = ?",
           AS_TEXT(event->code), AS_FIELD(arguments, "player"));
    db_run(db,
           "UPDATE event_tables SET has_removed = 1 WHERE event = ?1 AND round = ?2 AND number ="
           " (SELECT number FROM event_seats WHERE event = ?1 AND round = ?2 AND player = ?3)",
           AS_TEXT(event->code), AS_INT(event->round), AS_FIELD(arguments, "player"));
    return NULL;
}

static json_t *restore_player(struct db *db, struct event *event, const json_t *arguments) {
    json_t *entry = find_entry(db, event, arguments);
    if (!entry)
        return refuse_stranger();
    event->players += json_bool_at(entry, "removed");
    json_decref(entry);
    if (event->players > EVENT_MAX_PLAYERS)
        return refuse_full();
    db_run(db, "UPDATE event_players SET removed = 0 WHERE event = ? AND player = ?",
           AS_TEXT(event->code), AS_FIELD(arguments, "player"));
    resume_schedule(event, json_int_at(arguments, "at"));
    return NULL;
}

static json_t *join_event(const struct operation_context *context, const json_t *arguments) {
    return event_apply(context->db, arguments, join);
}

static json_t *leave_event(const struct operation_context *context, const json_t *arguments) {
    return event_apply(context->db, arguments, leave);
}

static json_t *remove_from_event(const struct operation_context *context, const json_t *arguments) {
    return event_apply(context->db, arguments, remove_player);
}

static json_t *restore_to_event(const struct operation_context *context, const json_t *arguments) {
    return event_apply(context->db, arguments, restore_player);
}

const struct operation event_player_operations[] = {
    {"join_event", OPERATION_WRITE, join_event},
    {"leave_event", OPERATION_WRITE, leave_event},
    {"remove_from_event", OPERATION_WRITE, remove_from_event},
    {"restore_to_event", OPERATION_WRITE, restore_to_event},
    {0},
};
