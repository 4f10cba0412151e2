/* What a room and its match share: who listens, who pays, and what has changed.
 *
 * Code that changes a room only marks what it changed. After each command, timer or job, the flush
 * (hub/flush.c) derives the rest, tells the listeners, and has the room saved.
 */
#ifndef ROOMS_CHANNEL_H
#define ROOMS_CHANNEL_H

#include "rooms/common/hub_state.h"

enum { NO_SEAT = -1 };

enum change {
    CHANGE_BOTS = 1 << 0,     /* A bot may have a move to make. */
    CHANGE_DEAL = 1 << 1,     /* A deal has been worked out. */
    CHANGE_SNAPSHOT = 1 << 2, /* A listener is owed one. */
    CHANGE_UNSAVED = 1 << 3,
    CHANGE_STATE = 1 << 4,    /* Of something that the host, the timers or the lobby follow from. */
    CHANGE_CROWD = 1 << 5,    /* A spectator came or went. */
    CHANGE_PRESENCE = 1 << 6, /* All get `players`. */
    CHANGE_ALL = 1 << 7,      /* All get `room`. */

    CHANGE_PEOPLE = CHANGE_PRESENCE | CHANGE_UNSAVED,
    CHANGE_ROOM = CHANGE_ALL | CHANGE_UNSAVED
};

/* A socket in a room; part of its client. */
struct listener {
    struct listener *next;
    socket_id socket;
    audience hears; /* The view of its last snapshot; 0, and so nothing, while it is owed one. */
    struct member *member; /* NULL outside a room. */
    const struct payer *payer;
    bool wants_chat; /* In that snapshot. */
    bool looks_ahead;
    bool has_outlook; /* It has been sent all of its seat's since that snapshot. */
};

struct channel {
    struct hub *hub;
    struct listener *listeners;
    int64_t seq;
    unsigned changes;
    uint16_t listener_count;
    bool queued; /* For the flush, or in it. */
    struct channel *next_changed;
    struct payer payer; /* The host, or else someone who is online, or else whoever was last. */
};

#define FOR_EACH_LISTENER(name, channel)                                                           \
    for (struct listener * (name) = (channel)->listeners; (name); (name) = (name)->next)

void channel_mark(struct channel *channel, unsigned changes);
/* Takes it off the flush's list, and forgets its changes. */
void channel_unqueue(struct channel *channel);

/* A new listener is owed a snapshot. */
void channel_add(struct channel *channel, struct listener *listener);
void channel_remove(struct channel *channel, const struct listener *listener);
void channel_owe_snapshot(struct channel *channel, struct listener *listener);

/* Begins a message that has the present `seq`. */
struct buffer *channel_begin(const struct channel *channel, const char *type);
/* Ends the message that was begun in the outbox, and addresses it to these viewers. */
void channel_send(const struct channel *channel, audience to);

#endif
