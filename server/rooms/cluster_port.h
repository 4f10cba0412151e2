/* All that passes between a hub and the cluster that it is a node of. A single server uses none of
 * it. The cluster never reads or writes a client's message: it is told what each one is.
 */
#ifndef ROOMS_CLUSTER_PORT_H
#define ROOMS_CLUSTER_PORT_H

#include "rooms/hub.h"

/* Nodes exchange these numbers, so add new ones at the end. */
enum message_kind {
    MESSAGE_PLAIN,
    MESSAGE_OK,
    MESSAGE_ERROR,
    MESSAGE_ROOM, /* A snapshot: the socket is in this room. */
    MESSAGE_LEFT,
    MESSAGE_BESIDE_ROOM /* Of the socket's own node, whichever has its room. */
};

struct hub_message {
    enum message_kind kind;
    bool may_wait; /* As for the socket port's `send_soon`. */
    int64_t id;    /* Of the request that it answers, or NO_MESSAGE_ID. */
    const char *text;
    size_t length;
};

static inline void hub_message_send(const struct hub_message *message,
                                    const struct socket_port *sockets, socket_id socket) {
    (message->may_wait && sockets->send_soon ? sockets->send_soon : sockets->send)(
        sockets->self, socket, message->text, message->length);
}

/* Who a client is and where, and what another hub must know to carry on with them. */
struct client_report {
    struct player player; /* Its id is "" before `hello`. */
    char token_hash[TOKEN_HASH_SIZE];
    char room[ROOM_CODE_SIZE]; /* "" outside one. */
    bool looks_ahead;
    int64_t wrong_codes_ms; /* Until their address's allowance of wrong codes is whole again. */
};

struct saved_room {
    const char *code, *state;
    const char *match; /* "" if it has none. */
    bool resting;
};

/* None of these calls back into the hub before it returns. */
struct cluster_port {
    void *self;
    /* In place of the socket port's sends. */
    void (*send)(void *self, socket_id socket, const struct hub_message *message);
    /* Answers hub_ask_report. */
    void (*report)(void *self, socket_id socket, const struct client_report *report);
    /* An address has spent one of its wrong codes. */
    void (*share_wrong_code)(void *self, uint64_t address);

    /* In place of the store's operations of these names, and answered like them. A room that is
     * loaded has been woken here already; one that another node has is refused with its "node". */
    void (*claim_room)(void *self, const char *code, struct store_reply reply);
    void (*load_room)(void *self, const char *code, struct payer payer, struct store_reply reply);
    void (*save_room)(void *self, const struct saved_room *room);
    void (*finish_match)(void *self, const json_t *result);
    void (*delete_room)(void *self, const char *code);
    /* A kept room has changed enough for a backup to care. */
    void (*note_kept_room)(void *self, const char *code);
};

/* What decides which node a client's message goes to. */
struct message_route {
    enum route_kind {
        ROUTE_STAY, /* Wherever the client's room is. */
        ROUTE_JOIN,
        ROUTE_CREATE,
        ROUTE_QUICK_PLAY,
        ROUTE_KNOCK,
        ROUTE_LEAVE,
        ROUTE_PREFERENCE, /* Changes the client's report. */
        ROUTE_EVENT       /* Concerns no room. */
    } kind;
    int64_t id;                /* Or NO_MESSAGE_ID. */
    char code[ROOM_CODE_SIZE]; /* Of a join or a knock; "" if it names no room. */
};

/* hub/routes.c */

struct message_route hub_read_route(const char *text, size_t length);
/* A message that brings a client back to the room that `entry` led to. Free it. */
char *hub_write_way_back(const char *code, const char *entry, size_t length);
/* A message that takes a client out of their room, and has no answer. */
const char *hub_way_out(void);
/* The refusal of a request whose hub is gone. */
void hub_write_refusal(int64_t id, const struct refusal *why, struct buffer *out);
/* What a message is, from a hub of release 0.1.0, which does not say. */
struct hub_message hub_read_message(const char *text, size_t length);

/* hub/sockets.c, and others */

/* The report comes once the client's messages so far are answered. */
void hub_ask_report(struct client *client);
/* A client who is greeted already, as the player of another hub's report. */
struct client *hub_connect_as(struct hub *hub, socket_id socket, const char *address,
                              const struct client_report *report);
/* Brings a client and a report from another hub up to date with each other. */
void hub_merge_report(struct client *client, struct client_report *report);
/* Another hub's `share_wrong_code`. */
void hub_count_wrong_code(struct hub *hub, uint64_t address);

/* Brings back a room while the loop runs: a worker rebuilds its match, and a `join` waits for that.
 * False if it is damaged. */
bool hub_wake_room(struct hub *hub, const char *code, const char *state,
                   const struct buffer *journal, struct payer payer);
/* Lists, changes or unlists a room of another hub. Ignored for a room of this one. */
void hub_show_room(struct hub *hub, const struct room_card *card);
/* Forgets every room, and all that was not yet sent; stores nothing and tells nobody. Its clients
 * stay, deaf, until they are disconnected. */
void hub_abandon_rooms(struct hub *hub);

#endif
