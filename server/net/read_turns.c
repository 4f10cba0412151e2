/* Brings the reading of WebSockets under the scheduler. libwebsockets reads a little from every
 * ready socket in every turn, and tells us nothing of pings. That is cheapest for moves, but lets
 * one address's hundreds of sockets make each turn long, and makes a large message take hundreds of
 * turns. So a socket with much to read is taken off the poll, and read in tasks until it is
 * drained.
 */
#include "base/alloc.h"
#include "net/internal.h"

#include <stdlib.h>
#include <sys/ioctl.h>

enum {
    READS_A_TASK = 8,
    LONG_READING_NS = 1000000, /* In one turn. */
    PIECES_A_CHECK = 64,
    LONG_POLL_MS = 6
};

struct read_turn {
    struct task task;
    struct connection *connection;
    bool paused;
};

static void set_paused(struct read_turn *turn, bool paused) {
    if (turn->paused != paused && turn->connection->state != CONNECTION_GONE)
        lws_rx_flow_control(turn->connection->wsi, !paused);
    turn->paused = paused;
}

void read_turns_forget(struct connection *connection) {
    if (connection->read_turn)
        scheduler_cancel(&connection->net->scheduler, &connection->read_turn->task);
    free(connection->read_turn);
    connection->read_turn = NULL;
}

static int unread_input(const struct connection *connection) {
    int bytes = 0;
    if (connection->state != CONNECTION_GONE)
        ioctl(connection->descriptor, FIONREAD, &bytes);
    return bytes;
}

static void read_some(struct task *task);

static void wait_for_turn(struct read_turn *turn) {
    struct net *net = turn->connection->net;
    scheduler_set(&net->scheduler, &turn->task, &turn->connection->payer, net_now_ms(net),
                  read_some);
}

static void read_some(struct task *task) {
    struct read_turn *turn = CONTAINER_OF(task, struct read_turn, task);
    struct connection *connection = turn->connection;
    struct net *net = connection->net;
    uint64_t id = connection->id;
    set_paused(turn, false);
    for (int reads = 0; unread_input(connection) > 0; reads++) {
        if (reads == READS_A_TASK) {
            set_paused(turn, true);
            wait_for_turn(turn);
            return;
        }
        lws_service_fd(net->context, &(struct lws_pollfd){connection->descriptor, POLLIN, POLLIN});
        if (!connection_find(net, id))
            return;
    }
    read_turns_forget(connection);
}

void read_turns_begin(struct connection *connection) {
    if (connection->read_turn)
        return;
    connection->read_turn = alloc_zeroed(1, sizeof *connection->read_turn);
    connection->read_turn->connection = connection;
    wait_for_turn(connection->read_turn);
}

/* Those with nothing to read are back on the poll after one short task. */
static void pause_address(struct net *net, const struct connection *example,
                          const struct connection *being_read) {
    net->paused_an_address = true;

    for (size_t slot = 0; slot < net->slots_used; slot++) {
        struct connection *other = net->slots[slot];
        if (!other || other->count != example->count || !connection_is_websocket(other) ||
            other == being_read)
            continue;
        read_turns_begin(other);
        set_paused(other->read_turn, true);
    }
}

void read_turns_note_data(struct connection *connection) {
    struct net *net = connection->net;
    if (connection->read_turn || ++net->pieces_read % PIECES_A_CHECK != 0)
        return;
    int64_t now_ns = scheduler_now_ns(&net->scheduler);
    if (net->pieces_read == PIECES_A_CHECK)
        net->reading_since_ns = now_ns;
    else if (now_ns - net->reading_since_ns > LONG_READING_NS && connection->count &&
             address_counts_take_suspicion(connection))
        pause_address(net, connection, connection);
}

/* Pings leave no trace but a long poll, so after one, the next large address is looked at. The
 * loop's own time is still that of its waking. */
void read_turns_after_poll(uv_check_t *check) {
    struct net *net = CONTAINER_OF(check, struct net, after_poll);
    net->pieces_read = 0;
    if (net->address_counts.count == 0 ||
        (int64_t)(uv_hrtime() / 1000000) - net_now_ms(net) < LONG_POLL_MS)
        return;
    for (size_t tried = 0; tried < net->slots_used; tried++) {
        net->next_suspect = (net->next_suspect + 1) % net->slots_used;
        const struct connection *suspect = net->slots[net->next_suspect];
        if (suspect && suspect->count && address_counts_take_suspicion(suspect)) {
            pause_address(net, suspect, NULL);
            return;
        }
    }
}
