/* One socket, and the answers that it gets. Its messages come in through intake.c, and are handled
 * by dispatch.c; connections.c opens and closes it. */
#ifndef ROOMS_CLIENT_H
#define ROOMS_CLIENT_H

#include "rooms/common/allowances.h"
#include "rooms/common/channel.h"
#include "rooms/common/identity.h"
#include "rooms/common/player_index.h"
#include "rooms/hub/inbox.h"

enum { SMALL_MESSAGE_BYTES = 4096 }; /* A larger one is parsed by a worker. */

struct client {
    /* What a move reads comes first, to share cache lines. */
    struct hub *hub;
    socket_id socket;
    struct listener listener;
    struct inbox inbox; /* While it is `waiting`, the first is the message in hand. */
    struct payer payer;
    struct backlog *backlog; /* Of its output; see delivery.h. */
    bool waiting, closing;
    bool gone; /* Its socket has closed, and it stays for the last messages that came on it. */
    struct socket_rates rates;

    int64_t waiting_id;      /* Of the message in hand. */
    bool says_program;       /* In its `hello`. */
    char near;               /* As in its credentials. */
    json_t *new_guest;       /* Who a `hello` is making, with their token. */
    struct identity *player; /* Nobody before `hello`. */
    struct player_link of_player;
    struct lobby_watch *watch;
    struct event_watch *event_watch;
    uint64_t revocations_seen;
    struct task next_message;
    struct timer hello_deadline;
    char token_hash[TOKEN_HASH_SIZE]; /* "" for one whom a proxy named. */
    char *proxy_user;                 /* NULL if no proxy named anyone. */
};

/* NULL if that socket has gone, or is closing. */
struct client *client_find(const struct hub *hub, socket_id socket);
/* NULL outside a room. */
struct room *client_room(const struct client *client);
/* After a change to its inbox. */
void client_count_inbox(struct client *client, size_t size_before);

/* Ends the message that was begun in the outbox, and addresses it to this client. */
void client_send(struct client *client);
/* `ok` if `why` is NULL. */
void client_answer(const struct client *client, struct outbox *outbox, int64_t id,
                   const struct refusal *why);
/* Asks the store on this client's behalf, and takes `arguments`. `call` gets the hub and the
 * socket. False if the store is too busy. */
bool client_query(const struct client *client, const char *operation, json_t *arguments,
                  void (*call)(void *hub, uint64_t socket, const json_t *answer),
                  struct refusal *why);
/* Answers the message in hand, so that the next may follow. */
void client_finish(struct client *client, const struct refusal *why);
/* Has the message in hand handled afresh. */
void client_retry(struct client *client);
/* The same for each of these that is still here. */
void client_retry_all(struct hub *hub, const struct buffer *sockets);

#endif
