/* Events on a rig. Players are guests p0, p1 and so on, and "host" organises. */
#ifndef TESTS_STORE_EVENTS_H
#define TESTS_STORE_EVENTS_H

#include "store/checks.h"

#define AT ",'at':%" PRId64 "}"
#define ROUND(game, seats)                                                                         \
    "{'game':'" game "','options':{'secret':1},'public_options':{},'limit_s':60," seats "}"
#define DUEL ROUND("pingpong", "'min_seats':2,'max_seats':2")
#define AUCTION ROUND("auction", "'min_seats':2,'max_seats':6")
#define TIMED ROUND("minesweeper", "'min_seats':1,'max_seats':1,'against_clock':true")

/* `fields` has "rounds", and whatever else. */
static inline const json_t *create_event(struct rig *rig, const char *code, const char *fields) {
    return rig_write(rig, "create_event",
                     "{'code':'%s','title':'Night','by':'host','seed':'0123456789abcdef',"
                     "'wait_s':15,%s" AT,
                     code, fields, DAY(0));
}

static inline void join_guests(struct rig *rig, const char *code, int first, int count) {
    for (int i = first; i < first + count; i++) {
        char name[16];
        snprintf(name, sizeof name, "p%d", i);
        add_guest(rig, name);
        rig_send(rig, "join_event", "{'code':'%s','player':'%s'" AT, code, name, DAY(0));
    }
    rig_commit(rig);
}

/* Its code is "E". */
static inline void gather(struct rig *rig, int players, const char *fields) {
    add_guest(rig, "host");
    assert_accepted(create_event(rig, "E", fields));
    join_guests(rig, "E", 0, players);
}

/* `fields` is empty, or begins with a comma. */
static inline const json_t *organise(struct rig *rig, const char *operation, const char *fields) {
    return rig_write(rig, operation, "{'code':'E','by':'host'%s" AT, fields, DAY(0));
}

/* It lives as long as the rig. */
static inline const json_t *parse_text(struct rig *rig, const json_t *answer) {
    assert_accepted(answer);
    json_t *parsed = json_loads(json_text_at(answer, "text"), 0, NULL);
    assert_non_null(parsed);
    json_array_append_new(rig->answers, parsed);
    return parsed;
}

static inline const json_t *read_event(struct rig *rig) {
    rig_commit(rig);
    return parse_text(rig, rig_query(rig, "event_text", "{'code':'E','player':'host'}"));
}

/* Gives its tables. */
static inline const json_t *next_round(struct rig *rig) {
    assert_accepted(organise(rig, "start_round", ""));
    return rig_at(read_event(rig), "tables");
}

/* `ranks` has a character a seat, bots last: a digit, or "-" for someone who did not come. The
 * match is named after the room, rank 1 wins, and `score` is everyone's. Not waited for. */
static inline void finish_table(struct rig *rig, const json_t *table, const char *ranks,
                                int score) {
    const json_t *players = rig_at(table, "players");
    struct buffer came = {0}, results = {0};
    for (size_t seat = 0; ranks[seat]; seat++) {
        const char *id = json_string_value(json_array_get(players, seat));
        if (id && ranks[seat] != '-')
            buffer_printf(&came, "%s'%s'", came.length ? "," : "", id);
        buffer_printf(
            &results, "%s{'seat':%zu,'player':{'id':'%s'},'rank':%d,'won':%s,'score':%d%s}",
            seat ? "," : "", seat, id ? id : "bot", ranks[seat] == '-' ? 1 : ranks[seat] - '0',
            ranks[seat] == '1' ? "true" : "false", score, id ? "" : ",'bot':true");
    }
    const char *room = text_at(table, "room");
    rig_send(rig, "finish_match",
             "{'match':'%s','game':'g','options':{},'started_at':0,'ended_at':%" PRId64
             ",'results':[%s],'table':{'room':'%s','came':[%s]}}",
             room, DAY(0), buffer_text(&results), room, buffer_text(&came));
    buffer_free(&came);
    buffer_free(&results);
}

#endif
