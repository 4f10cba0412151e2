/* An event's own row. The store is an event's state machine: each change is one
 * write, so a crash or a cluster needs nothing more. Rows hold players' ids, never their names.
 */
#ifndef STORE_EVENT_H
#define STORE_EVENT_H

#include "base/event_limits.h"
#include "base/player.h"
#include "store/operations.h"

enum event_phase { EVENT_WAITING, EVENT_PLAYING, EVENT_BETWEEN, EVENT_OVER };

struct event {
    char code[EVENT_CODE_SIZE], title[TEXT_SIZE(EVENT_TITLE_CHARACTERS)], organiser[ID_SIZE];
    enum event_phase phase;
    int round; /* In play or just played; 0 before the first. */
    int rounds;
    int players, arrivals;   /* Without those who were removed, and with them. */
    int tables, tables_over; /* Of that round. */
    int wait_s;
    int64_t version;
    int64_t pause_s, starts_at, next_at, created_at, ended_at; /* Or EVENT_UNSET. */
};

/* Of `events`, in the form that its index serves. */
#define EVENT_IS_OPEN "phase IN ('waiting', 'playing', 'between')"
/* Of `rooms`: a table that no hub has saved yet. */
#define ROOM_IS_NEW_TABLE "match ISNULL AND state GLOB '{\"new_table\":*'"

enum { EVENT_UNSET = -1 };
#define AS_SETTING(value) ((value) == EVENT_UNSET ? AS_NULL : AS_INT(value))

bool event_read(struct db *db, const char *code, struct event *event);
/* Stores what may have changed, and raises its version. */
void event_save(struct db *db, struct event *event);
/* Starts its age afresh, by which it is pruned. */
void event_touch(struct db *db, const struct event *event, int64_t at);
const char *event_phase_name(enum event_phase phase);
/* {code, phase, round} */
json_t *event_brief(const struct event *event);
json_t *event_refuse_unknown(void);
json_t *event_refuse_over(void);

/* NULL to accept; else a refusal, or an answer of its own. */
typedef json_t *event_change(struct db *db, struct event *event, const json_t *arguments);
/* Runs `change` on the event of "code" unless that is over, and saves it. If the arguments have
 * "by", that must be its organiser. Answers as event_brief. */
json_t *event_apply(struct db *db, const json_t *arguments, event_change *change);

/* Copies a column that is text, or else "". */
void event_copy_column(sqlite3_stmt *row, int column, char *out, size_t size);

#endif
