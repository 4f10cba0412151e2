/* The port through which the API answers. The request may be gone by then. */
#include "net/internal.h"

static struct connection *find_waiting(const struct net *net, request_id id) {
    struct connection *connection = connection_find(net, id);
    return connection && connection->state == HTTP_HANDLING ? connection : NULL;
}

static void respond(void *self, request_id id, const struct http_response *response) {
    struct connection *connection = find_waiting(self, id);
    if (connection)
        reply_queue(connection, response, false);
    else if (response->release)
        response->release(response->keeper);
}

static void respond_with_file(void *self, request_id id, const struct http_response *response) {
    struct connection *connection = find_waiting(self, id);
    if (!connection)
        return;
    http_refund(connection);
    reply_queue(connection, response, true);
}

static enum http_reader describe_reader(void *self, request_id id) {
    const struct connection *connection = find_waiting(self, id);
    /* Nothing is read while a request is handled, so a reset may not have been noticed. */
    if (!connection || send(connection->descriptor, "", 0, MSG_DONTWAIT) < 0)
        return HTTP_READER_GONE;
    return unread_holds_back(connection) ? HTTP_READER_BEHIND : HTTP_READER_READY;
}

struct http_port net_http_port(struct net *net) {
    return (struct http_port){net, respond, describe_reader};
}

struct http_port net_lasting_http_port(struct net *net) {
    return (struct http_port){net, respond_with_file, describe_reader};
}
