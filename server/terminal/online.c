/* The keys and the screen of a visit to a room. */
#include "terminal/online.h"

#include "base/json_read.h"
#include "terminal/scene.h"
#include "terminal/screen.h"
#include "terminal/visit.h"

#include <stdio.h>
#include <utf8proc.h>

enum {
    /* libwebsockets cannot wait on the keyboard too, so keys are read between short waits. */
    KEY_POLL_MS = 8,
    REDRAW_MS = 200,
    NOTICE_MS = 5000,
    LINE_SIZE = 2 * VISIT_TEXT_SIZE
};

static bool in_phase(const struct visit *visit, const char *phase) {
    return strcmp(json_text_at(visit->room, "phase"), phase) == 0;
}

static bool is_host(const struct visit *visit) {
    return strcmp(json_text_at(visit->room, "host"), visit->player_id) == 0;
}

static bool plays_snake(const struct visit *visit) {
    return strcmp(json_text_at(visit->room, "game"), "snake") == 0;
}

/* One of "ready", "next" and the like, in this player's entry. */
static bool is_marked(const struct visit *visit, const char *mark) {
    size_t i;
    const json_t *player;
    json_array_foreach(json_object_get(visit->room, "players"), i, player)
        if (strcmp(json_text_at(player, "id"), visit->player_id) == 0)
            return json_bool_at(player, mark);
    return false;
}

/* Among strangers, and in or after a rated match, the host votes like anyone. */
static bool may_start(const struct visit *visit) {
    return is_host(visit) && !json_bool_at(visit->room, "strangers") &&
           !json_bool_at(visit->room, "rated");
}

/* Nobody should have to watch bots finish. */
static bool may_cut_short(const struct visit *visit) {
    const json_t *snakes = json_object_get(visit->state, "snakes"), *player;
    size_t i;
    json_array_foreach(json_object_get(visit->room, "players"), i, player)
        if (json_is_integer(json_object_get(player, "seat")) && !json_bool_at(player, "bot") &&
            json_bool_at(json_array_get(snakes, (size_t)json_int_at(player, "seat")), "alive"))
            return false;
    return may_start(visit);
}

/* The text that is being asked for, or NULL. */
static char *prompted_text(struct visit *visit) {
    if (visit->stage == VISIT_NEEDS_NAME)
        return visit->name;
    return visit->stage == VISIT_NEEDS_PASSWORD ? visit->password : NULL;
}

static void edit_text(char *text, struct keypress key) {
    size_t length = strlen(text);
    if (key.kind == PRESS_CHARACTER && length + TEXT_SIZE(1) <= VISIT_TEXT_SIZE)
        length += (size_t)utf8proc_encode_char(key.character, (utf8proc_uint8_t *)text + length);
    else if (key.kind == PRESS_ERASE)
        while (length > 0 && (text[--length] & 0xC0) == 0x80)
            continue;
    text[length] = '\0';
}

static bool is_paused(const struct visit *visit) {
    return in_phase(visit, "playing") && json_bool_at(visit->state, "paused");
}

static bool may_pause(const struct visit *visit) {
    return in_phase(visit, "playing") && visit->seat != SCENE_NO_SEAT &&
           json_array_size(json_object_get(visit->state, "snakes")) == 1;
}

static void command_room(struct visit *visit, struct keypress key) {
    if (key.command == 'p' && may_pause(visit)) {
        visit_send(visit, json_pack("{ssss}", "type", is_paused(visit) ? "resume" : "pause",
                                    "match", json_text_at(visit->room, "match")));
    } else if (in_phase(visit, "playing") && !may_cut_short(visit)) {
        if (key.dir != SNAKE_DIR_COUNT && visit->seat != SCENE_NO_SEAT && !is_paused(visit))
            visit_send(visit,
                       json_pack("{ssssss}", "type", "steer", "dir", snake_dir_names[key.dir],
                                 "match", json_text_at(visit->room, "match")));
    } else if (key.command == ' ') {
        visit_send(visit, json_pack("{ss}", "type", may_start(visit) ? "start" : "ready"));
    } else if (key.command == 'b' && is_host(visit)) {
        visit_send(visit, json_pack("{ss}", "type", "add_bot"));
    }
}

/* False to quit. */
static bool handle_key(struct visit *visit, struct keypress key) {
    char *text = prompted_text(visit);
    visit->changed = true;
    if (text && key.kind == PRESS_ENTER)
        visit_retry(visit);
    else if (text)
        edit_text(text, key);
    else if (visit->stage == VISIT_IN_ROOM && plays_snake(visit))
        command_room(visit, key);
    return text ? key.kind != PRESS_ESCAPE : key.command != 'q';
}

static const char *keys_line(const struct visit *visit) {
    if (visit->stage != VISIT_IN_ROOM || !plays_snake(visit))
        return "Q: quit";
    if (in_phase(visit, "playing") && may_cut_short(visit))
        return "Space: start again   Q: quit";
    if (may_pause(visit))
        return is_paused(visit) ? "P: go on   Q: quit" : "Arrows: steer   P: pause   Q: quit";
    if (in_phase(visit, "playing"))
        return visit->seat == SCENE_NO_SEAT ? "Watching   Q: quit" : "Arrows: steer   Q: quit";
    if (may_start(visit))
        return in_phase(visit, "over") ? "Space: play again   B: add a bot   Q: quit"
                                       : "Space: start   B: add a bot   Q: quit";
    if (is_marked(visit, "ready"))
        return "Waiting for the others   Q: quit";
    if (is_marked(visit, "next"))
        return "You play next   Space: ready   Q: quit";
    return in_phase(visit, "over") ? "Space: rematch   Q: quit" : "Space: ready   Q: quit";
}

static const char *banner_line(const struct visit *visit) {
    if (visit->stage != VISIT_IN_ROOM)
        return visit->room ? "Reconnecting..." : "Connecting...";
    if (!plays_snake(visit))
        return "This room is on another game: open its link in a browser";
    if (json_array_size(json_object_get(visit->room, "awaited")) > 0)
        return "Waiting for the others to come back";
    if (visit->state)
        return is_paused(visit) ? "Paused (unranked)" : NULL;
    if (json_bool_at(visit->room, "strangers"))
        return "It starts when everyone is ready";
    return is_host(visit) ? "You are the host" : "Waiting for the host to start";
}

static void draw_prompt(const struct visit *visit) {
    char line[LINE_SIZE];
    if (visit->stage == VISIT_NEEDS_NAME)
        snprintf(line, sizeof line, "Name: %s_", visit->name);
    else
        snprintf(line, sizeof line, "Password: %.*s_", (int)text_count_characters(visit->password),
                 "********************************");
    scene_draw(&(struct scene){.seat = SCENE_NO_SEAT,
                               .title = visit->notice,
                               .banner = line,
                               .keys = "Enter: join   Esc: quit"});
}

static void draw_room(const struct visit *visit) {
    char title[LINE_SIZE];
    if (*visit->notice && screen_now_ms() - visit->noticed_at_ms < NOTICE_MS)
        snprintf(title, sizeof title, "%s", visit->notice);
    else
        snprintf(title, sizeof title, "Room %s   %s", visit->invite.code,
                 json_text_at(visit->room, "title"));
    scene_draw(&(struct scene){.state = visit->state,
                               .players = json_object_get(visit->room, "players"),
                               .seat = visit->seat,
                               .over = in_phase(visit, "over"),
                               .starts_in_ms = visit->starts_at_ms - screen_now_ms(),
                               .title = title,
                               .banner = banner_line(visit),
                               .keys = keys_line(visit)});
}

static void run(struct visit *visit) {
    int64_t drawn_at_ms = 0;
    while (visit->stage != VISIT_ENDED && !screen_must_close()) {
        for (struct keypress key; (key = screen_read_key()).kind != PRESS_NONE;)
            if (!handle_key(visit, key))
                return;
        if (visit->changed || screen_now_ms() - drawn_at_ms >= REDRAW_MS) {
            if (prompted_text(visit))
                draw_prompt(visit);
            else
                draw_room(visit);
            visit->changed = false;
            drawn_at_ms = screen_now_ms();
        }
        visit_wait(visit, KEY_POLL_MS);
    }
}

bool online_play(const struct online_request *request, struct refusal *why) {
    struct visit visit = {.invite = request->invite};
    text_copy(visit.name, sizeof visit.name, request->name);
    text_copy(visit.password, sizeof visit.password, request->password);
    text_copy(visit.token, sizeof visit.token, request->token ? request->token : "");
    if (!visit_begin(&visit, why))
        return false;
    struct screen_session *session = screen_open(why);
    if (session)
        run(&visit);
    bool ended = visit.stage == VISIT_ENDED;
    if (ended)
        *why = visit.ending;
    visit_end(&visit);
    if (session)
        screen_close(session);
    return session && !ended;
}
