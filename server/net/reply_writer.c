/* Writes a queued HTTP answer. A full socket is tried again on a timer: the kernel calls it
 * writable only once much of it has drained, by when a slow reader would seem to have stalled.
 */
#include "base/alloc.h"
#include "net/internal.h"

#include <errno.h>
#include <sys/uio.h>

enum { RETRY_MIN_MS = 5, RETRY_MAX_MS = 500, STALL_MS = 15000 };
enum { BYTES_A_WRITE = 256 << 10 }; /* The kernel would take megabytes, and milliseconds. */

static ssize_t send_rest(const struct connection *connection) {
    struct iovec parts[] = {{connection->output.data, connection->output.length},
                            {(void *)connection->http->body, connection->http->body_length}};
    struct iovec *first = parts;
    size_t skipped = connection->http->sent;
    if (skipped >= first->iov_len)
        skipped -= first++->iov_len;
    first->iov_base = (char *)first->iov_base + skipped;
    first->iov_len -= skipped;
    if (parts[1].iov_len > BYTES_A_WRITE)
        parts[1].iov_len = BYTES_A_WRITE;
    return writev(connection->descriptor, first, first == parts ? 2 : 1);
}

static void retry(struct timer *timer) {
    connection_mark(CONTAINER_OF(timer, struct connection, deadline));
}

static void wait_for_reader(struct connection *connection) {
    struct net *net = connection->net;
    int64_t stalled_ms = net_now_ms(net) - connection->active_ms;
    bool crowded = connection->unread_bytes > BYTES_A_WRITE && unread_is_too_much(connection);
    if (stalled_ms >= STALL_MS || crowded) {
        net->stats.refusals[NET_SLOW_READER]++;
        teardown_abort(connection);
        return;
    }
    int64_t wait_ms = RETRY_MIN_MS + stalled_ms / 2;
    timers_set(&net->timers, &connection->deadline,
               net_now_ms(net) + (wait_ms < RETRY_MAX_MS ? wait_ms : RETRY_MAX_MS), retry);
}

void reply_writer_flush(struct task *task) {
    struct connection *connection = http_socket_of(task);
    ssize_t sent = send_rest(connection);
    if (sent < 0 && errno != EAGAIN && errno != EINTR) {
        teardown_hang_up(connection);
        return;
    }
    if (sent > 0) {
        connection->http->sent += (size_t)sent;
        connection->net->stats.bytes_sent += (size_t)sent;
        connection->active_ms = net_now_ms(connection->net);
    }
    if (connection->http->sent == connection->output.length + connection->http->body_length) {
        connection_clear_output(connection);
        reply_release_body(connection);
        request_reader_on_answered(connection);
    } else if (sent >= BYTES_A_WRITE) {
        http_socket_run_later(connection, reply_writer_flush);
    } else {
        wait_for_reader(connection);
    }
}
