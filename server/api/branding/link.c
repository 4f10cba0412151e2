#include "api/branding/link.h"

#include <stdio.h>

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
    const char *match = http_argument(request, "match");
    if (!could_be_id(match))
        return (struct link){0};
    struct link link = {.kind = LINK_REPLAY, .query = "?page=replay"};
    text_copy(link.subject, sizeof link.subject, match);
    keep(&link, "match", match);
    keep(&link, "player", http_argument(request, "player"));
    keep(&link, "seat", http_argument(request, "seat"));
    return link;
}

static struct link read_room(const struct http_request *request, const char *typed_code) {
    struct link link = {.kind = LINK_ROOM, .watches = http_argument(request, "watch") != NULL};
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
    keep(&link, "screen", http_argument(request, "screen"));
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
    if (has_daily(game) && is_on(http_argument(request, "daily"))) {
        link.kind = LINK_DAILY;
        keep(&link, "play", game->id);
        keep(&link, "daily", "1");
    }
    return link;
}

struct link link_read(const struct registry *games, const struct http_request *request) {
    const char *page = http_argument(request, "page"), *room = http_argument(request, "room");
    const char *play = http_argument(request, "play"), *quick = http_argument(request, "quick");
    if (http_argument(request, "invite"))
        return (struct link){.kind = LINK_INVITE};
    if (page && page[0])
        return strcmp(page, "replay") == 0 ? read_replay(request) : (struct link){0};
    if (http_argument(request, "event"))
        return read_event(request, http_argument(request, "event"));
    if (room)
        return read_room(request, room);
    return play || quick ? read_game(games, request, play ? play : quick) : (struct link){0};
}
