/* The routes under /api/. */
#ifndef API_API_H
#define API_API_H

#include "api/http.h"
#include "games/edition_port.h"
#include "rooms/hub.h"

struct catalog;

struct api_settings {
    struct registry *games;        /* Outlives the API. */
    const struct catalog *catalog; /* The same; may be NULL. */
    bool rate_limits, guests, registration, members_only;
    bool proxy_sign_on; /* `proxy-user-header` is set. */
    int replays_at_once;
    int password_min_length;
    int password_memory_mib, password_passes; /* Argon2id's cost. */
    const char *base_path;                    /* Begins and ends with "/"; outlives the API. */
    const char *lan_origin; /* Where the local network reaches this server, or ""; the same. */
    const char *site_name, *time_zone;
    const char *public_url; /* The home page's address, which ends with "/"; or "". */
    bool has_logo;
};

struct api_ports {
    struct http_port http;
    struct http_port lasting_http; /* For bodies that last as long as the catalog. */
    struct store_port store;
    struct job_port jobs;
    struct clock_port clock;
    struct edition_port editions;
    void *rooms;
    bool (*close_room)(void *rooms, const char *typed_code); /* As hub_close_room. */
};

struct api;

struct api *api_create(const struct api_settings *settings, const struct api_ports *ports,
                       struct hub *hub);
/* After the workers and the store have stopped. */
void api_destroy(struct api *api);

void api_handle(struct api *api, const struct http_request *request);
/* A GET of a drop-in's file; `path` is "ID/EDITION/PATH". It is behind the gate, like a route. */
void api_handle_game_file(struct api *api, const struct http_request *request, const char *path);

/* What answers a GET of a path outside the API. */
struct guarded {
    void *self;
    void (*serve)(void *self, request_id id);
};

/* Has it answer, now or later, unless `members-only` keeps the caller from that path. */
void api_guard(struct api *api, const struct http_request *request, struct guarded guarded);
/* Call before the loop sleeps. Among other things, it passes on to the hub what `nolpan admin`
 * changed from another process. Returns the steady time at which it is due again. */
int64_t api_turn(struct api *api);

#endif
