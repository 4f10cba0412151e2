/* One of the gateway's sockets, and its legs. */
#ifndef CLUSTER_VISITOR_H
#define CLUSTER_VISITOR_H

#include "base/holdings.h"
#include "cluster/gateway.h"

struct leg {
    uint64_t id; /* 0 for home. */
    char node[ID_SIZE];
};

struct queued_message {
    struct queued_message *next;
    json_t *parsed; /* Its outline; NULL if it is not JSON. */
    bool is_answered, is_refused;
    size_t length;
    char text[];
};

/* In every state but the first, the message at the head of the queue is one that may change rooms.
 */
enum visitor_state { FORWARDING, DRAINING, DRAINED, LOCATING, LOCATED, ENTERING, ENTERED };

struct visitor {
    struct gateway *gateway;
    socket_id socket;
    char address[ADDRESS_SIZE];
    struct client *home;
    enum visitor_state state;
    /* Whose frames reach the socket; where the head message went; and the leg still to be left. */
    struct leg current, target, former;
    bool must_leave_former;
    bool is_displaced; /* Its room's node has died, and it has had no `room` since. */
    json_t *report;
    json_t *rejoin; /* The `join` that leads back to the room; NULL outside one. */

    struct queued_message *first, *last;
    size_t queued_bytes;
    json_t *unanswered; /* Ids that were sent to another node. */
    bool is_runnable, is_refusing, is_closed;
};

struct gateway {
    struct cluster *cluster;
    struct map by_socket, by_leg;
    struct holdings queued_bytes;
    struct buffer runnable; /* Socket ids. */
};

/* visitor.c */
void visitor_wake(struct visitor *visitor);
void visitor_close(struct visitor *visitor, enum close_code code, const char *reason);
void visitor_enqueue(struct visitor *visitor, const char *text, size_t length, bool at_front);
void visitor_dequeue(struct visitor *visitor);

struct leg leg_open(struct visitor *visitor, const char *node);
void leg_send(struct visitor *visitor, const struct leg *leg, const char *text, size_t length);
void leg_ask_report(struct visitor *visitor, const struct leg *leg);
/* Makes it the home leg. */
void leg_hang_up(struct visitor *visitor, struct leg *leg);

/* routing.c */
void routing_advance(struct visitor *visitor);
void routing_lose_node(struct visitor *visitor, const char *node);

#endif
