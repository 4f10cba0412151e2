/* Every socket and room of one server. The hub does no I/O: it is handed messages, and calls out
 * through its ports. Nothing that it sends leaves before the writes behind it are committed.
 */
#ifndef ROOMS_HUB_H
#define ROOMS_HUB_H

#include "base/player.h"
#include "base/ports.h"
#include "games/edition_port.h"
#include "games/registry.h"

enum { MESSAGE_MAX_BYTES = 65536, ADDRESS_SIZE = 46, ROOM_CODE_SIZE = 7, LOBBY_MAX_PAGE = 100 };

enum close_code {
    CLOSE_GOING_AWAY = 1001,
    CLOSE_POLICY = 1008,
    CLOSE_TOO_BIG = 1009,
    CLOSE_REPLACED = 4001,
    CLOSE_LOGGED_OUT = 4002,
    CLOSE_SILENT = 4003
};

#define NO_MESSAGE_ID INT64_MAX

typedef uint64_t socket_id; /* Never 0, and never used twice. */

/* All ignore a socket that has gone, and none calls back into the hub before it returns. */
struct socket_port {
    void *self;
    void (*send)(void *self, socket_id socket, const char *message, size_t length);
    /* After what was sent so far. */
    void (*close)(void *self, socket_id socket, enum close_code code, const char *reason);
    /* The same as `send`, but it may wait a moment to share a write with later ones. May be NULL.
     */
    void (*send_soon)(void *self, socket_id socket, const char *message, size_t length);
    /* Whether it has output unread, at an address that has much. May be NULL. */
    bool (*is_behind)(void *self, socket_id socket);
};

/* A room as the lobby shows it. */
struct room_card {
    const char *code, *game;
    int64_t created_at;
    const char *text;    /* A JSON object; NULL for a room that is not listed. */
    const char *preview; /* As hub_preview_room writes it, or NULL. */
};

/* Optional: hears of each change to the card of one of this hub's rooms. */
struct lobby_port {
    void *self;
    void (*show)(void *self, const struct room_card *card);
};

struct hub_ports {
    struct socket_port sockets;
    struct store_port store;
    struct job_port jobs;
    struct clock_port clock;
    struct lobby_port lobby;
    struct edition_port editions;       /* Optional, where the offered games never change. */
    const struct cluster_port *cluster; /* NULL on a single server; see cluster_port.h. */
};

struct hub_settings {
    struct registry *games; /* Outlives the hub. */
    bool rate_limits, guests, look_ahead, members_only;
    int seat_hold_s;   /* How long others wait for an absent player. */
    int room_linger_s; /* How long a room with nobody online stays in memory. */
    int max_rooms;
    double review_pace; /* A record set at a higher pace waits for an admin. */
    bool shows_faults;  /* Players are told where a game's rules failed. */
    const char *build;  /* Names this build of the web client; outlives the hub. */
};

struct hub;
struct client;

/* `seed` is secret entropy: ids, tokens and boards come from it. */
struct hub *hub_create(const struct hub_settings *settings, const struct hub_ports *ports,
                       const uint8_t seed[RNG_SEED_SIZE]);
/* At a start: brings back one room, given as the answer of "load_room". False if it is damaged.
 * One whose edition is only in the store, or whose match takes long to rebuild, comes back a moment
 * later, as if it were woken. */
bool hub_restore_room(struct hub *hub, const json_t *stored);
/* The ids of the games on offer here. */
json_t *hub_list_games(const struct hub *hub);
/* Stores the clocks of matches in play, and takes no more messages or departures. Follow it with a
 * turn, a commit and another turn, and then close the sockets. */
void hub_stop(struct hub *hub);
/* After the workers and the store have stopped. */
void hub_destroy(struct hub *hub);

/* `address` is the key of per-address limits. `cookie_token` may be NULL. */
struct client *hub_connect(struct hub *hub, socket_id socket, const char *address,
                           const char *cookie_token);

/* What came with a socket's handshake. The texts are for a `hello` that names nobody, and either
 * may be "". */
struct socket_credentials {
    const char *cookie_token;
    const char *proxy_user; /* Whom a trusted proxy names. It shuts out the cookie. */
    char near;              /* The letter by which a balancer chose this node, or 0. */
};

struct client *hub_connect_with(struct hub *hub, socket_id socket, const char *address,
                                struct socket_credentials credentials);
void hub_receive(struct client *client, const char *text, size_t length);
/* Exactly once a client, whoever closed the socket; it must not be used again. */
void hub_disconnect(struct client *client);

/* The last three, for a net that may be given something else in their place. */
struct socket_handlers {
    void *self;
    void *(*connect)(void *self, socket_id socket, const char *address,
                     struct socket_credentials credentials);
    void (*receive)(void *client, const char *message, size_t length);
    void (*disconnect)(void *client);
};

struct socket_handlers hub_socket_handlers(struct hub *hub);

/* Call once before the loop sleeps, and then flush the store and the sockets. Runs timers and
 * tasks, and sends what is committed. Returns the steady time at which it is due again, or
 * INT64_MAX. */
int64_t hub_turn(struct hub *hub);

/* The names of the commands, which no move may take. NULL past the last one. */
const char *commands_type_at(size_t index);

/* Reads a room's code as people type it. */
bool hub_parse_code(const char *text, char code[ROOM_CODE_SIZE]);

/* For the conductor of events. */

bool hub_watches_events(const struct hub *hub);
/* A new array of the codes of those events. */
json_t *hub_list_watched_events(struct hub *hub);
/* Where a watched event stands in the store; `version` is NULL if it is not there. */
void hub_note_event(struct hub *hub, const char *code, const json_t *version);
/* Wakes an event's table that is in no hub's memory, so that it goes on with nobody there. */
void hub_tend_table(struct hub *hub, const char *code);

/* For the API. */

/* Writes `rooms` and `next` into an open object. `game` and `cursor` may be NULL. */
bool hub_write_lobby(struct hub *hub, const char *game, const char *cursor, int limit,
                     struct buffer *out, struct refusal *why);
/* What a link to a room may show: {"game", "title", "namesake"}, where the last says that the title
 * is a player's name. Nothing for a private room or one with a password. False if no room in memory
 * has that code. */
bool hub_preview_room(struct hub *hub, const char *code, struct buffer *out);
/* A new name, or a guest who signed up. */
void hub_update_player(struct hub *hub, const struct player *player);
/* The same for an admin's rename, which also reaches where they are muted or away, and the chat. */
void hub_rename_player(struct hub *hub, const struct player *player);
/* Closes the sockets that used this token of that player. */
void hub_revoke_token(struct hub *hub, const char *player_id, const char *token_hash);
/* Closes a player's sockets, but for those that used `kept_token_hash`, which may be NULL. */
void hub_revoke_player(struct hub *hub, const char *player_id, const char *kept_token_hash);
/* Closes a player's sockets, and takes them out of every room. */
void hub_ban_player(struct hub *hub, const char *player_id);
/* The same for a deleted account, whose name goes too. */
void hub_remove_player(struct hub *hub, const char *player_id);
/* False if no room in memory has that code. */
bool hub_close_room(struct hub *hub, const char *typed_code);

struct hub_stats {
    size_t clients, rooms;
    uint64_t moves, matches_finished;
    const json_t *refusals;     /* Counts by code; borrowed. */
    const json_t *void_matches; /* Counts by game; borrowed. */
};

struct hub_stats hub_stats(const struct hub *hub);

#endif
