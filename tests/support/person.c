/* A client that holds the server to the protocol. */
#include "base/json_read.h"
#include "games/fixtures.h"
#include "match/playback.h"
#include "support/check.h"
#include "support/test_games.h"
#include "support/world.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_REWOUND_TICKS = 200 };

static void forget_room(struct person *person) {
    json_decref(person->room);
    json_decref(person->state);
    json_decref(person->chat);
    person->room = person->state = person->chat = NULL;
}

void person_connect(struct person *person) {
    person_disconnect(person);
    person->socket = ++person->world->last_socket;
    person->client = hub_connect(person->world->hub, person->socket, person->address, NULL);
    person_send(person, person->token[0]
                            ? json_pack("{ss ss}", "type", "hello", "token", person->token)
                            : json_pack("{ss ss}", "type", "hello", "name", "하늘"));
}

void person_disconnect(struct person *person) {
    if (person->client)
        hub_disconnect(person->client);
    person->client = NULL;
    person->close_code = 0;
    person->leaving = 0;
    person->sent = person->answered = 0;
    json_decref(person->last_answer);
    person->last_answer = NULL;
    forget_room(person);
}

void person_send(struct person *person, json_t *message) {
    json_object_set_new(message, "id", json_integer(++person->sent));
    if (strcmp(json_text_at(message, "type"), "leave") == 0)
        person->leaving |= UINT64_C(1) << person->sent % 64;
    text_copy(person->joining[person->sent % 64], ROOM_CODE_SIZE, json_text_at(message, "room"));
    char *text = json_dumps(message, JSON_COMPACT);
    hub_receive(person->client, text, strlen(text));
    free(text);
    json_decref(message);
}

void person_send_text(struct person *person, const char *text, size_t length) {
    /* Its id and its meaning are anyone's guess, so the answer is not matched up. */
    person->sends_raw_text = true;
    hub_receive(person->client, text, length);
}

void person_end_raw_text(struct person *person) {
    person->sends_raw_text = false;
    /* Only its answer tells of a `leave`. A `sync` would also replace what the events add up to. */
    if (strcmp(person_say(person, "{'type':'cursor'}"), "not_in_room") == 0)
        forget_room(person);
}

const struct game *person_game(const struct person *person) {
    return registry_find_game(test_games(), json_text_at(person->room, "game"));
}

static void assert_people_make_sense(const json_t *people) {
    audience seats = 0;
    int hosts = 0;
    size_t index;
    json_t *entry;
    json_array_foreach(json_object_get(people, "players"), index, entry) {
        if (json_is_integer(json_object_get(entry, "seat"))) {
            assert_false(seats & AUDIENCE_OF(json_int_at(entry, "seat")));
            seats |= AUDIENCE_OF(json_int_at(entry, "seat"));
        }
        hosts += strcmp(json_text_at(entry, "id"), json_text_at(people, "host")) == 0 &&
                 !json_bool_at(entry, "bot");
    }
    assert_int_equal(hosts, json_is_string(json_object_get(people, "owner")));
}

static void assert_no_points_are_lost(const struct person *person) {
    struct world *world = person->world;
    const char *code = json_text_at(person->room, "code");
    if (!json_object_get(world->points, code))
        json_object_set_new(world->points, code, json_object());
    json_t *seen = json_object_get(world->points, code), *entry;
    size_t index;
    json_array_foreach(json_object_get(person->room, "players"), index, entry) {
        const char *id = json_text_at(entry, "id");
        assert_true(json_int_at(entry, "points") >= json_int_at(seen, id) ||
                    json_object_get(world->deleted, id));
        json_object_set(seen, id, json_object_get(entry, "points"));
    }
}

static void assert_admission_lasts(const struct person *person, const json_t *answer) {
    const char *refusal = json_text_at(answer, "code");
    const json_t *admitted =
        json_object_get(person->world->points, person->joining[json_int_at(answer, "id") % 64]);
    if (!json_object_get(admitted, person->id) ||
        json_object_get(person->world->deleted, person->id))
        return;
    assert_string_not_equal(refusal, "password_needed");
    assert_string_not_equal(refusal, "room_locked");
}

static void take_snapshot(struct person *person, json_t *message) {
    json_t *room = json_object_get(message, "room"), *state = json_object_get(message, "state");
    const json_t *seat = json_object_get(message, "seat");
    int new_seat = json_is_null(seat) ? VIEWER_SPECTATOR : (int)json_integer_value(seat);
    assert_people_make_sense(room);
    assert_non_null(
        json_object_get(person->world->store.codes_ever_saved, json_text_at(room, "code")));
    assert_null(json_object_get(json_object_get(room, "options"), "layout"));
    if (person->state && !person->sends_raw_text && new_seat == person->seat &&
        json_equal(json_object_get(room, "match"), json_object_get(person->room, "match")))
        fixtures_assert_same_view(person->state, state,
                                  "a room plus its diffs is not a later room");
    json_t *chat = json_object_get(message, "chat");
    chat = json_incref(chat ? chat : person->chat);
    assert_non_null(chat);
    forget_room(person);
    person->chat = chat;
    person->room = json_incref(room);
    person->state = json_is_null(state) ? NULL : json_incref(state);
    person->seat = new_seat;
    person->seq = json_int_at(message, "seq");
    text_copy(person->room_code, sizeof person->room_code, json_text_at(room, "code"));
    assert_no_points_are_lost(person);
}

static void take_event(struct person *person, const char *type, json_t *message) {
    assert_non_null(person->room);
    assert_true(json_int_at(message, "seq") > person->seq);
    person->seq = json_int_at(message, "seq");
    if (strcmp(type, "diff") == 0) {
        assert_non_null(person->state);
        fixtures_fold(person_game(person), person->state, message);
    } else if (strcmp(type, "players") == 0) {
        assert_people_make_sense(message);
        json_object_update_existing(person->room, message);
        assert_no_points_are_lost(person);
    } else {
        assert_string_equal(json_text_at(message, "match"), json_text_at(person->room, "match"));
        assert_non_null(
            json_object_get(person->world->store.matches, json_text_at(message, "match")));
        json_object_set_new(person->room, "phase", json_string("over"));
    }
}

/* By the time that anyone hears of it, the store has let go of it. */
static void take_void(struct person *person, const json_t *message) {
    const struct fake_store *store = &person->world->store;
    const char *match = json_text_at(message, "match");
    assert_string_equal(json_text_at(message, "code"), "game_failed");
    assert_null(json_object_get(message, "fault"));
    assert_null(json_object_get(store->matches, match));
    assert_non_null(json_object_get(store->dropped_journals, match));
    person->voids++;
}

static void take_answer(struct person *person, json_t *message) {
    person->answered++;
    assert_in_range(json_int_at(message, "id"), 1, person->sent);
    assert_true(person->answered <= person->sent);
    assert_string_not_equal(json_text_at(message, "code"), "bad_token");
    assert_admission_lasts(person, message);
    uint64_t request = UINT64_C(1) << json_int_at(message, "id") % 64;
    if ((person->leaving & request) && !json_object_get(message, "code"))
        forget_room(person);
    person->leaving &= ~request;
    json_decref(person->last_answer);
    person->last_answer = json_incref(message);
}

/* It is for a seat of a board in play, and names only cells that are still covered there. */
static void check_ahead(const struct person *person, const json_t *message) {
    assert_true(person->seat < GAME_MAX_SEATS);
    assert_string_equal(json_text_at(person->state, "status"), "playing");
    assert_string_not_equal(json_text_at(person->state, "mode"), "duel");
    size_t index;
    json_t *run;
    json_array_foreach(json_object_get(message, "cells"), index, run) {
        size_t x = (size_t)json_integer_value(json_array_get(run, 0));
        size_t y = (size_t)json_integer_value(json_array_get(run, 1));
        const char *row =
            json_string_value(json_array_get(json_object_get(person->state, "board"), y));
        assert_true(strspn(row + x, ".F?") >= json_string_length(json_array_get(run, 2)));
    }
}

void person_receive(struct person *person, const char *text, size_t length) {
    json_t *message = json_loadb(text, length, JSON_REJECT_DUPLICATES, NULL);
    if (!message)
        fail_msg("not JSON: %.*s", (int)length, text);
    const char *type = json_text_at(message, "type");
    if (strcmp(type, "ok") == 0 || strcmp(type, "error") == 0) {
        if (!person->sends_raw_text)
            take_answer(person, message);
    } else if (strcmp(type, "welcome") == 0) {
        text_copy(person->id, sizeof person->id,
                  json_text_at(json_object_get(message, "player"), "id"));
        if (json_object_get(message, "token"))
            text_copy(person->token, sizeof person->token, json_text_at(message, "token"));
    } else if (strcmp(type, "room") == 0) {
        take_snapshot(person, message);
    } else if (strcmp(type, "left") == 0) {
        forget_room(person);
    } else if (strcmp(type, "void") == 0) {
        take_void(person, message);
    } else if (strcmp(type, "chat") == 0) {
        json_object_del(message, "type");
        json_array_append(person->chat, message);
    } else if (strcmp(type, "ahead") == 0) {
        check_ahead(person, message);
    } else if (json_object_get(message, "seq")) {
        take_event(person, type, message);
    }
    json_decref(message);
}

static bool shows(const struct match *match, const struct person *person, int viewer) {
    if (viewer < GAME_MAX_SEATS && !match->wait.over && !(match->seated & AUDIENCE_OF(viewer)))
        return false;
    json_t *view = fixtures_view(match, viewer);
    bool same = fixtures_equal_but_for_clocks(view, person->state);
    json_decref(view);
    return same;
}

/* Someone who was seated after the end has a spectator's view of that match. */
static bool was_shown(const struct match *match, const struct person *person) {
    return (match->wait.over && shows(match, person, VIEWER_SPECTATOR)) ||
           shows(match, person, person->seat);
}

void person_assert_view_is_stored(const struct person *person) {
    if (!person->state)
        return;
    const struct buffer *journal =
        map_get_text(&person->world->store.journals, json_text_at(person->room, "match"));
    assert_non_null(journal);
    struct playback playback;
    struct budget budget = {.units_left = INT64_MAX};
    playback_open(test_games(), &playback, journal->data, journal->length);
    bool found = was_shown(playback.match, person);
    while (!found && playback_advance(&playback, &budget))
        found = was_shown(playback.match, person);
    /* Plain movement is not stored, but follows from what is. */
    for (int tick = 0; !found && tick < MAX_REWOUND_TICKS; tick++) {
        assert_true(match_wake_is_due(playback.match, GAME_NEVER - 1));
        match_wake(playback.match, &playback.step);
        assert_int_equal(playback.step.rows.length, 0);
        found = was_shown(playback.match, person);
    }
    assert_true(found);
    playback_close(&playback);
}

const char *person_say(struct person *person, const char *format, ...) {
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    for (char *at = text; *at; at++)
        if (*at == '\'')
            *at = '"';
    person_send(person, json_loads(text, 0, NULL));
    world_settle(person->world);
    return json_text_at(person->last_answer, "code");
}

const char *person_rejoin(struct person *person, const char *code) {
    person_connect(person);
    return person_say(person, "{'type':'join','room':'%s'}", code);
}

json_t *person_entry(const struct person *viewer, const char *id) {
    size_t index;
    json_t *entry;
    json_array_foreach(json_object_get(viewer->room, "players"), index, entry)
        if (strcmp(json_text_at(entry, "id"), id) == 0)
            return entry;
    return NULL;
}

void person_assert_room_is_kept(struct person *person, const json_t *room, const json_t *chat) {
    assert_string_equal(person_rejoin(person, json_text_at(room, "code")), "");
    /* A kept room's handover counts once the store has it, also if nobody was told. */
    const json_t *keeper =
        json_object_get(person->world->store.keepers, json_text_at(room, "code"));
    const char *owner = keeper ? json_text_at(keeper, "id") : json_text_at(room, "owner");
    assert_string_equal(json_text_at(person->room, "owner"), owner);
    assert_int_equal(json_bool_at(person->room, "keep"), keeper != NULL);
    if (strcmp(owner, person->id) == 0)
        assert_string_equal(json_text_at(person->room, "host"), person->id);
    size_t index;
    json_t *before;
    json_array_foreach(json_object_get(room, "players"), index, before) {
        const json_t *after = person_entry(person, json_text_at(before, "id"));
        assert_non_null(after);
        assert_int_equal(json_int_at(after, "points"), json_int_at(before, "points"));
        assert_int_equal(json_bool_at(after, "muted"), json_bool_at(before, "muted"));
        if (json_bool_at(before, "muted"))
            assert_string_equal(json_text_at(after, "name"), json_text_at(before, "name"));
    }
    /* An expulsion takes lines out of the room, but not off a page. */
    assert_true(json_equal(person->chat, chat) || json_object_size(person->world->deleted) > 0);
    person->world->people_audited++;
}
