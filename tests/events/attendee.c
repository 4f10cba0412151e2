#include "events/attendee.h"

#include "base/json_read.h"
#include "games/fixtures.h"
#include "support/check.h"
#include "support/test_games.h"

enum { RELOAD_MS = 1500, LONG_ABSENCE_MS = 25000, NO_SEAT = -1 };

static uint32_t roll(const struct attendee *attendee, uint32_t sides) {
    return rng_below(attendee->venue->rng, sides);
}

static bool is_text(const json_t *object, const char *key, const char *text) {
    return strcmp(json_text_at(object, key), text) == 0;
}

static void keep(json_t **slot, json_t *value) {
    json_decref(*slot);
    *slot = json_is_object(value) ? json_incref(value) : NULL;
}

static void forget_room(struct attendee *attendee) {
    keep(&attendee->room, NULL);
    keep(&attendee->state, NULL);
}

void attendee_free(struct attendee *attendee) {
    forget_room(attendee);
    keep(&attendee->event, NULL);
}

static const json_t *own_table(const struct attendee *attendee) {
    return json_object_get(json_object_get(attendee->event, "you"), "table");
}

static void take_event(struct attendee *attendee, json_t *message) {
    assert_true(json_int_at(message, "round") >= json_int_at(attendee->event, "round"));
    keep(&attendee->event, message);
    const char *room = json_text_at(own_table(attendee), "room");
    if (!room[0])
        return;
    tally_note_sent_to(attendee->tally, attendee->id, (int)json_int_at(message, "round"), room);
    if (strcmp(room, attendee->table) == 0)
        return;
    text_copy(attendee->table, sizeof attendee->table, room);
    attendee->mood = attendee->is_reliable ? MOOD_KEEN : roll(attendee, MOOD_COUNT);
    attendee->sets_out_at_ms = attendee->venue->now_ms +
                               (attendee->mood == MOOD_LATE ? roll(attendee, LONG_ABSENCE_MS) : 0);
}

static void take_room(struct attendee *attendee, json_t *message) {
    const json_t *seat = json_object_get(message, "seat"), *over = json_object_get(message, "over");
    keep(&attendee->room, json_object_get(message, "room"));
    keep(&attendee->state, json_object_get(message, "state"));
    attendee->seat = json_is_integer(seat) ? (int)json_integer_value(seat) : NO_SEAT;
    tally_note_room(attendee->tally, attendee->room);
    if (over)
        tally_note_over(attendee->tally, json_text_at(attendee->room, "code"), over);
    else if (attendee->seat != NO_SEAT)
        tally_note_seated(attendee->tally, attendee->id, json_text_at(attendee->room, "code"));
}

static void take_message(struct attendee *attendee, json_t *message) {
    if (is_text(message, "type", "ok") || is_text(message, "type", "error")) {
        assert_true(attendee->unanswered-- > 0);
        /* A page that is refused its greeting, or news of the event, connects again. */
        attendee->socket->closing |= !attendee->event && is_text(message, "type", "error");
    } else if (is_text(message, "type", "welcome")) {
        text_copy(attendee->id, sizeof attendee->id,
                  json_text_at(json_object_get(message, "player"), "id"));
        if (!attendee->token[0])
            text_copy(attendee->token, sizeof attendee->token, json_text_at(message, "token"));
    } else if (is_text(message, "type", "event")) {
        take_event(attendee, message);
    } else if (is_text(message, "type", "room")) {
        take_room(attendee, message);
    } else if (is_text(message, "type", "void")) {
        attendee->voids++;
    } else if (is_text(message, "type", "left")) {
        forget_room(attendee);
    } else if (is_text(message, "type", "diff") && attendee->state) {
        fixtures_fold(registry_find_game(test_games(), json_text_at(attendee->room, "game")),
                      attendee->state, message);
    } else if (is_text(message, "type", "over") && attendee->room) {
        tally_note_over(attendee->tally, json_text_at(attendee->room, "code"), message);
        json_object_set_new(attendee->room, "phase", json_string("over"));
    }
}

void attendee_read(struct attendee *attendee) {
    json_t *inbox = attendee->socket->inbox;
    for (size_t i = 0; i < json_array_size(inbox); i++)
        take_message(attendee, json_array_get(inbox, i));
    json_array_clear(inbox);
}

static void request(struct attendee *attendee, json_t *message) {
    json_object_set_new(message, "id", json_integer(++attendee->unanswered));
    venue_send(attendee->socket, message);
}

static void connect_again(struct attendee *attendee) {
    attendee_free(attendee);
    attendee->unanswered = 0;
    venue_connect(attendee->venue, attendee->socket);
    request(attendee, attendee->token[0]
                          ? json_pack("{ss ss}", "type", "hello", "token", attendee->token)
                          : json_pack("{ss ss}", "type", "hello", "name", "하늘"));
    request(attendee, json_pack("{ss ss}", "type", "watch_event", "event", attendee->event_code));
}

static void join(struct attendee *attendee, const char *room) {
    tally_note_set_out(attendee->tally, attendee->id, room);
    request(attendee, json_pack("{ss ss}", "type", "join", "room", room));
}

static void watch_any_table(struct attendee *attendee) {
    const json_t *tables = json_object_get(attendee->event, "watch");
    if (json_array_size(tables) > 0)
        join(attendee,
             json_text_at(json_array_get(tables, roll(attendee, (uint32_t)json_array_size(tables))),
                          "room"));
}

/* Only `leave` may change anything: at a table, nobody has a host's powers. */
static void fidget(struct attendee *attendee) {
    static const char *const types[] = {"leave", "start", "rematch", "stand",
                                        "ready", "sit",   "add_bot", "close_room"};
    const char *type = types[roll(attendee, sizeof types / sizeof *types)];
    request(attendee, json_pack("{ss}", "type", type));
    if (type != types[0])
        return;
    forget_room(attendee);
    attendee->sets_out_at_ms = attendee->venue->now_ms + roll(attendee, LONG_ABSENCE_MS);
}

static void play(struct attendee *attendee) {
    if (attendee->mood == MOOD_RESTLESS && roll(attendee, 6) == 0)
        fidget(attendee);
    else if (attendee->mood != MOOD_IDLE && attendee->seat != NO_SEAT &&
             is_text(attendee->room, "phase", "playing"))
        request(attendee,
                fixtures_random_message(
                    registry_find_game(test_games(), json_text_at(attendee->room, "game")),
                    attendee->state, attendee->seat, attendee->venue->rng));
}

static void drop(struct attendee *attendee) {
    venue_disconnect(attendee->socket);
    attendee->back_at_ms =
        attendee->venue->now_ms + roll(attendee, roll(attendee, 2) ? RELOAD_MS : LONG_ABSENCE_MS);
}

static void follow_event(struct attendee *attendee) {
    const json_t *table = own_table(attendee);
    if (!json_is_object(table) || is_text(table, "state", "over")) {
        if (roll(attendee, 40) == 0)
            watch_any_table(attendee);
    } else if (is_text(attendee->room, "code", attendee->table)) {
        play(attendee);
    } else if (attendee->mood != MOOD_ABSENT &&
               attendee->venue->now_ms >= attendee->sets_out_at_ms) {
        join(attendee, attendee->table);
    }
}

void attendee_act(struct attendee *attendee) {
    if (!attendee->socket->client) {
        if (!attendee->is_expelled && attendee->venue->now_ms >= attendee->back_at_ms)
            connect_again(attendee);
    } else if (attendee->mood == MOOD_FLAKY && roll(attendee, 15) == 0) {
        drop(attendee);
    } else if (attendee->unanswered == 0) {
        follow_event(attendee);
    }
}
