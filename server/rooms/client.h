/* One socket. Its messages come in through intake.c, and are handled by dispatch.c. */
#ifndef ROOMS_CLIENT_H
#define ROOMS_CLIENT_H

#include "rooms/allowances.h"
#include "rooms/hub_state.h"
#include "rooms/identity.h"
#include "rooms/inbox.h"

enum { SMALL_MESSAGE_BYTES = 4096 }; /* A larger one is parsed by a worker. */

enum outcome {
    OUTCOME_REFUSED,
    OUTCOME_DONE,
    OUTCOME_PENDING, /* client_finish or client_retry follows; later messages wait. */
    OUTCOME_BLOCKED  /* The room waits for a deal, and calls client_retry after it. */
};

struct client {
    /* What a move reads comes first, to share cache lines. */
    struct hub *hub;
    socket_id socket;
    struct member *member;
    struct inbox inbox; /* While it is `waiting`, the first is the message in hand. */
    struct payer payer;
    struct backlog *backlog; /* Of its output; see delivery.h. */
    bool waiting, blocked, closing;
    bool gone; /* Its socket has closed, and it stays for the last messages that came on it. */
    struct socket_rates rates;

    int64_t waiting_id;      /* Of the message in hand. */
    json_t *new_guest;       /* Who a `hello` is making, with their token. */
    struct identity *player; /* Nobody before `hello`. */
    struct client *next_of_player;
    struct lobby_watch *watch;
    uint64_t revocations_seen;
    struct task next_message;
    struct timer hello_deadline;
    char token_hash[TOKEN_HASH_SIZE];
};

struct client *client_create(struct hub *hub, socket_id socket, const char *address,
                             const char *cookie_token);
/* Takes `player`. Returns how long it must wait, for what that player's closed sockets spent. */
int64_t client_identify(struct client *client, struct identity *player);
void client_receive(struct client *client, const char *text, size_t length);
/* Frees it, now or after its last messages. */
void client_disconnect(struct client *client);
void client_destroy(struct client *client);
/* Frees one that is gone and has nothing left to say, a moment later; false for any other. */
bool client_release_if_done(struct client *client);
/* After a change to its inbox. */
void client_count_inbox(struct client *client, size_t size_before);

/* NULL if that socket has gone, or is closing. */
struct client *client_find(const struct hub *hub, socket_id socket);

/* Answers the pending message: `ok` if `why` is NULL. */
void client_finish(struct client *client, const struct refusal *why);
/* Handles the pending message afresh. */
void client_retry(struct client *client);

/* Ends the message that was begun in the outbox, and addresses it to this client. */
void client_send(struct client *client);
/* Takes it out of its room, and handles no more of its messages. */
void client_withdraw(struct client *client);
/* Drops it from its room at once; the socket closes after what is already in the outbox. */
void client_close(struct client *client, enum close_code code, const char *reason);

static inline enum outcome outcome_of(bool accepted) {
    return accepted ? OUTCOME_DONE : OUTCOME_REFUSED;
}

#endif
