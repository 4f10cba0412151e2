#include "terminal/visit.h"

#include "base/json_read.h"
#include "games/snake/snake.h"
#include "terminal/scene.h"
#include "terminal/screen.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    ID_HELLO = 1,
    ID_JOIN = 2,
    PING_AFTER_MS = 4000,
    SILENCE_MS = 12000,
    FIRST_RETRY_MS = 250,
    MOST_DOUBLINGS = 4,
    FAREWELL_MS = 300,
    CLOSE_SEAT_TAKEN = 4001,
    CLOSE_LOGGED_OUT = 4002
};

static void enter_stage(struct visit *visit, enum visit_stage stage) {
    if (visit->stage != VISIT_ENDED)
        visit->stage = stage;
    visit->changed = true;
}

static void end_with(struct visit *visit, const char *message) {
    if (visit->stage != VISIT_ENDED)
        refusal_set(&visit->ending, "ended", NULL, "%s", message);
    enter_stage(visit, VISIT_ENDED);
}

static void notice(struct visit *visit, const char *speaker, const char *text) {
    snprintf(visit->notice, sizeof visit->notice, "%s%s%s", speaker, *speaker ? ": " : "", text);
    visit->noticed_at_ms = screen_now_ms();
}

void visit_send(struct visit *visit, json_t *message) {
    char *text = json_dumps(message, JSON_COMPACT);
    if (text)
        ws_client_send(visit->socket, text);
    else
        end_with(visit, "the name, token or room code is not UTF-8 text");
    free(text);
    json_decref(message);
}

static void on_opened(void *owner) {
    struct visit *visit = owner;
    bool known = *visit->token;
    visit_send(visit, json_pack("{sssiss}", "type", "hello", "id", ID_HELLO,
                                known ? "token" : "name", known ? visit->token : visit->name));
}

static void on_closed(void *owner, int code, const char *cause) {
    struct visit *visit = owner;
    if (code == CLOSE_SEAT_TAKEN) {
        end_with(visit, "you took your seat from somewhere else");
    } else if (code == CLOSE_LOGGED_OUT) {
        end_with(visit, "you were logged out, or banned");
    } else if (visit->stage == VISIT_ENTERING && !visit->room) {
        char message[VISIT_TEXT_SIZE];
        snprintf(message, sizeof message, "cannot connect to %s: %s",
                 visit->invite.address.authority, cause);
        end_with(visit, message);
    } else if (visit->stage == VISIT_ENTERING || visit->stage == VISIT_IN_ROOM) {
        uint32_t wait_ms = (uint32_t)FIRST_RETRY_MS << visit->failures;
        visit->failures += visit->failures < MOST_DOUBLINGS;
        visit->retry_at_ms = screen_now_ms() + wait_ms / 2 + randombytes_uniform(wait_ms / 2);
        enter_stage(visit, VISIT_AWAY);
    }
}

static void on_welcome(struct visit *visit, const json_t *message) {
    if (*json_text_at(message, "token"))
        text_copy(visit->token, sizeof visit->token, json_text_at(message, "token"));
    text_copy(visit->player_id, sizeof visit->player_id,
              json_text_at(json_object_get(message, "player"), "id"));
    visit_send(visit,
               json_pack("{sssissss*}", "type", "join", "id", ID_JOIN, "room", visit->invite.code,
                         "password", *visit->password ? visit->password : NULL));
}

static void note_countdown(struct visit *visit, const json_t *fields) {
    int left_ms = 0;
    struct refusal ignored;
    json_read_int(fields, "starts_in_ms", OPTIONAL, 0, INT32_MAX, &left_ms, &ignored);
    if (left_ms || json_object_get(fields, "tick"))
        visit->starts_at_ms = screen_now_ms() + left_ms;
}

static void on_room(struct visit *visit, const json_t *message) {
    json_t *state = json_object_get(message, "state");
    json_decref(visit->room);
    json_decref(visit->state);
    visit->room = json_incref(json_object_get(message, "room"));
    bool is_snake = strcmp(json_text_at(visit->room, "game"), snake_game.id) == 0;
    visit->state = is_snake && json_is_object(state) ? json_incref(state) : NULL;
    visit->seat = SCENE_NO_SEAT;
    struct refusal ignored;
    json_read_int(message, "seat", OPTIONAL, 0, GAME_MAX_SEATS, &visit->seat, &ignored);
    visit->failures = 0;
    note_countdown(visit, visit->state);
    enter_stage(visit, VISIT_IN_ROOM);
}

static void on_error(struct visit *visit, const json_t *message) {
    const char *code = json_text_at(message, "code"), *text = json_text_at(message, "message");
    int64_t id = json_int_at(message, "id");
    bool passing = strcmp(code, "rate_limited") == 0 || strcmp(code, "busy") == 0 ||
                   strcmp(code, "storage_failing") == 0;
    /* A key pressed as the match ended is nobody's mistake. */
    if (strcmp(code, "not_playing") != 0 && strcmp(code, "stale_match") != 0)
        notice(visit, "", text);
    /* Left unanswered, an entry times out and is tried again. */
    if ((id != ID_HELLO && id != ID_JOIN) || (passing && visit->room))
        return;
    if (strcmp(code, "name_taken") == 0 || strcmp(json_text_at(message, "field"), "name") == 0) {
        visit->name[0] = '\0';
        enter_stage(visit, VISIT_NEEDS_NAME);
    } else if (strcmp(code, "password_needed") == 0 || strcmp(code, "wrong_password") == 0) {
        visit->password[0] = '\0';
        enter_stage(visit, VISIT_NEEDS_PASSWORD);
    } else if (strcmp(code, "members_only") == 0) {
        end_with(visit, "this server is for its members only: put your account's token, which "
                        "POST api/login gives, in NOLPAN_TOKEN, or open the link in a browser");
    } else {
        end_with(visit, text);
    }
}

static void on_left(struct visit *visit, const json_t *message) {
    const char *reason = json_text_at(message, "reason");
    end_with(visit, strcmp(reason, "kicked") == 0   ? "the host removed you from the room"
                    : strcmp(reason, "closed") == 0 ? "the room was closed"
                                                    : "your seat was given up");
}

static void on_received(void *owner, const char *text, size_t length) {
    struct visit *visit = owner;
    json_t *message = json_loadb(text, length, 0, NULL);
    const char *type = json_text_at(message, "type");
    visit->heard_at_ms = screen_now_ms();
    visit->changed = true;
    if (strcmp(type, "diff") == 0 && visit->state) {
        snake_fold(visit->state, message);
        note_countdown(visit, message);
    } else if (strcmp(type, "welcome") == 0) {
        on_welcome(visit, message);
    } else if (strcmp(type, "room") == 0) {
        on_room(visit, message);
    } else if (strcmp(type, "players") == 0) {
        json_object_update_existing(visit->room, message);
    } else if (strcmp(type, "over") == 0) {
        json_object_set_new(visit->room, "phase", json_string("over"));
    } else if (strcmp(type, "chat") == 0) {
        notice(visit, json_text_at(json_object_get(message, "player"), "name"),
               json_text_at(message, "text"));
    } else if (strcmp(type, "error") == 0) {
        on_error(visit, message);
    } else if (strcmp(type, "left") == 0) {
        on_left(visit, message);
    }
    json_decref(message);
}

bool visit_begin(struct visit *visit, struct refusal *why) {
    visit->seat = SCENE_NO_SEAT;
    visit->socket =
        ws_client_create(&visit->invite.address,
                         (struct ws_client_events){visit, on_opened, on_received, on_closed});
    return visit->socket || refuse(why, "no_network", NULL, "cannot start libwebsockets");
}

void visit_end(struct visit *visit) {
    if (visit->stage == VISIT_IN_ROOM) {
        visit_send(visit, json_pack("{ss}", "type", "leave"));
        int64_t deadline_ms = screen_now_ms() + FAREWELL_MS;
        while (ws_client_has_unsent(visit->socket) && screen_now_ms() < deadline_ms)
            ws_client_wait(visit->socket, FAREWELL_MS / 10);
    }
    ws_client_destroy(visit->socket);
    json_decref(visit->room);
    json_decref(visit->state);
}

/* A new socket, since the server closes one that waits long for its `hello`. */
void visit_retry(struct visit *visit) {
    ws_client_drop(visit->socket);
    visit->notice[0] = '\0';
    visit->retry_at_ms = 0;
    enter_stage(visit, VISIT_AWAY);
}

static void keep_connected(struct visit *visit) {
    int64_t now_ms = screen_now_ms();
    bool connected = visit->stage == VISIT_ENTERING || visit->stage == VISIT_IN_ROOM;
    if (visit->stage == VISIT_AWAY && now_ms >= visit->retry_at_ms) {
        enter_stage(visit, VISIT_ENTERING);
        ws_client_connect(visit->socket);
        visit->heard_at_ms = screen_now_ms();
    } else if (connected && now_ms - visit->heard_at_ms > SILENCE_MS) {
        ws_client_drop(visit->socket);
        on_closed(visit, 0, "no answer");
    } else if (visit->stage == VISIT_IN_ROOM && now_ms - visit->pinged_at_ms > PING_AFTER_MS) {
        visit->pinged_at_ms = now_ms;
        visit_send(visit, json_pack("{ss}", "type", "ping"));
    }
}

void visit_wait(struct visit *visit, int timeout_ms) {
    keep_connected(visit);
    ws_client_wait(visit->socket, timeout_ms);
}
