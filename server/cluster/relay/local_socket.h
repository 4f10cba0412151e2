/* A socket that is connected to this node, with its queue of messages and its legs (see gateway.h).
 */
#ifndef CLUSTER_LOCAL_SOCKET_H
#define CLUSTER_LOCAL_SOCKET_H

#include "base/holdings.h"
#include "cluster/relay/gateway.h"

struct leg {
    uint64_t id; /* 0 for the client in this node's own hub. */
    char node[ID_SIZE];
};

struct queued_message {
    struct queued_message *next;
    struct message_route route;
    bool is_answered, is_refused;
    size_t length;
    char text[];
};

/* In every state but the first, the message at the head of the queue is one that may change the
 * report, as by changing rooms. */
enum local_socket_state { FORWARDING, DRAINING, DRAINED, LOCATING, LOCATED, ENTERING, ENTERED };

struct local_socket {
    struct gateway *gateway;
    socket_id socket;
    char address[ADDRESS_SIZE];
    struct client *home;
    enum local_socket_state state;
    /* The leg whose frames reach the socket; the one that the first queued message went to; and the
     * one to the old room, which is still to be sent a `leave`. */
    struct leg current, target, former;
    bool must_leave_former;
    /* Reports to come from home, before which its output is of a room that the socket has left. */
    int stale_reports;
    bool is_displaced;            /* Its room's node has died, and it has had no `room` since. */
    struct client_report *report; /* While a message may change it. */
    char *way_back;               /* To the room; NULL outside one. */

    struct queued_message *first, *last;
    size_t queued_bytes;
    struct buffer unanswered; /* Ids that were sent to another node. */
    bool is_runnable, is_refusing, is_closed;
};

struct gateway {
    struct cluster *cluster;
    struct map by_socket, by_leg;
    struct holdings queued_bytes;
    struct buffer runnable; /* Socket ids. */
};

/* local_socket.c */
void local_socket_wake(struct local_socket *local);
void local_socket_close(struct local_socket *local, enum close_code code, const char *reason);
void local_socket_enqueue(struct local_socket *local, struct message_route route, const char *text,
                          size_t length, bool at_front);
void local_socket_dequeue(struct local_socket *local);

struct leg leg_open(struct local_socket *local, const char *node);
void leg_send(struct local_socket *local, const struct leg *leg, const char *text, size_t length);
void leg_ask_report(struct local_socket *local, const struct leg *leg);
/* Closes it, and leaves `leg` pointing at this node's own hub. */
void leg_hang_up(struct local_socket *local, struct leg *leg);

/* routing.c */
void routing_take(struct local_socket *local, const char *text, size_t length);
void routing_advance(struct local_socket *local);
void routing_lose_node(struct local_socket *local, const char *node);

#endif
