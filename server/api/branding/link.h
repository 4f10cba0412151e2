/* What a link to the page is about, read as web-client/src/main.js reads it. */
#ifndef API_BRANDING_LINK_H
#define API_BRANDING_LINK_H

#include "api/http.h"
#include "games/registry.h"
#include "rooms/hub.h"

struct link {
    enum link_kind {
        LINK_HOME,
        LINK_INVITE,
        LINK_ROOM,
        LINK_REPLAY,
        LINK_DAILY,
        LINK_GAME,
        LINK_EVENT
    } kind;
    char subject[GAME_ID_SIZE]; /* A room's or an event's code, a match's id or a game's. */
    char query[128];            /* Its plainest form, from "?". Safe in an address. */
    bool watches;
};

struct link link_read(const struct registry *games, const struct http_request *request);

#endif
