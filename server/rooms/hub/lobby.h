/* The public rooms, newest first, a page at a time. */
#ifndef ROOMS_LOBBY_H
#define ROOMS_LOBBY_H

#include "rooms/hub.h"

enum { LOBBY_USUAL_PAGE = 12 };

struct game;
struct room;

/* A place in the order of rooms, which stays meaningful when its room has gone. */
struct lobby_place {
    int64_t created_at;
    char code[ROOM_CODE_SIZE];
};

struct lobby_entry {
    struct lobby_place place;
    char game[GAME_ID_SIZE];
    char *card;
    struct room *room; /* NULL for a room of another hub. */
};

struct lobby {
    struct lobby_entry *entries; /* Oldest first. */
    size_t count, capacity;
    uint64_t version;
};

struct lobby_page {
    const struct game *game;
    struct lobby_place before;
    int limit;
};

/* Lists, changes or unlists a room, by its state. */
void lobby_settle(struct room *room);
void lobby_remove(struct room *room);

/* `game` and `cursor` may be NULL. */
bool lobby_read_page(const struct registry *games, const char *game, const char *cursor, int limit,
                     struct lobby_page *page, struct refusal *why);
/* Writes `rooms` and `next` into an open object. */
void lobby_write_page(const struct lobby *lobby, const struct lobby_page *page, struct buffer *out);
void lobby_free(struct lobby *lobby);

#endif
