#include "api/branding/link.h"

#include <stdio.h>

/* NULL if it is absent. */
static const char *argument(const struct http_request *request, const char *name) {
    for (int i = 0; i < request->argument_count; i++)
        if (strcmp(request->arguments[i].name, name) == 0)
            return request->arguments[i].value;
    return NULL;
}

static bool could_be_id(const char *text) {
    static const char letters[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_";
    return text && text[0] && strlen(text) < ID_SIZE && !text[strspn(text, letters)];
}

/* Some chats open a preview's address in place of the link, so it keeps what the page reads. */
static void keep(struct link *link, const char *name, const char *value) {
    size_t length = strlen(link->query);
    if (could_be_id(value))
        snprintf(link->query + length, sizeof link->query - length, "%c%s=%s", length ? '&' : '?',
                 name, value);
}

static struct link read_replay(const struct http_request *request) {
    const char *match = argument(request, "match");
    if (!could_be_id(match))
        return (struct link){0};
    struct link link = {.kind = LINK_REPLAY, .query = "?page=replay"};
    text_copy(link.subject, sizeof link.subject, match);
    keep(&link, "match", match);
    keep(&link, "player", argument(request, "player"));
    keep(&link, "seat", argument(request, "seat"));
    return link;
}

static struct link read_room(const struct http_request *request, const char *typed_code) {
    struct link link = {.kind = LINK_ROOM, .watches = argument(request, "watch") != NULL};
    if (!hub_parse_code(typed_code, link.subject))
        return (struct link){0};
    keep(&link, "room", link.subject);
    keep(&link, "watch", link.watches ? "1" : NULL);
    return link;
}

static struct link read_event(const struct http_request *request, const char *typed_code) {
    struct link link = {.kind = LINK_EVENT};
    if (!hub_parse_code(typed_code, link.subject))
        return (struct link){0};
    keep(&link, "event", link.subject);
    keep(&link, "screen", argument(request, "screen"));
    return link;
}

static bool is_on(const char *value) {
    return value && (!value[0] || text_is_word(value, "1") || text_is_word(value, "true") ||
                     text_is_word(value, "on") || text_is_word(value, "yes"));
}

static bool has_daily(const struct game *game) {
    for (const struct leaderboard *board = game->boards; board && board->id; board++)
        if (board->kind == BOARD_DAILY)
            return true;
    return false;
}

static struct link read_game(const struct registry *games, const struct http_request *request,
                             const char *id) {
    const struct game *game = registry_find_game(games, id);
    if (!game)
        return (struct link){0};
    struct link link = {.kind = LINK_GAME};
    text_copy(link.subject, sizeof link.subject, game->id);
    if (has_daily(game) && is_on(argument(request, "daily"))) {
        link.kind = LINK_DAILY;
        keep(&link, "play", game->id);
        keep(&link, "daily", "1");
    }
    return link;
}

struct link link_read(const struct registry *games, const struct http_request *request) {
    const char *page = argument(request, "page"), *room = argument(request, "room");
    const char *play = argument(request, "play"), *quick = argument(request, "quick");
    if (argument(request, "invite"))
        return (struct link){.kind = LINK_INVITE};
    if (page && page[0])
        return strcmp(page, "replay") == 0 ? read_replay(request) : (struct link){0};
    if (argument(request, "event"))
        return read_event(request, argument(request, "event"));
    if (room)
        return read_room(request, room);
    return play || quick ? read_game(games, request, play ? play : quick) : (struct link){0};
}
