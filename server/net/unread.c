/* Output that clients have not read, by address. An address that has much waits before more is made
 * for it, and when there is too much in all, it is the heaviest whose connections are dropped.
 */
#include "net/internal.h"

enum {
    SOCKETS_WAIT_PAST_BYTES = 8 << 20,
    ANSWERS_WAIT_PAST_BYTES = 24 << 20,
    AN_ADDRESS_MAX_BYTES = 48 << 20,
    TOTAL_MAX_BYTES = 128 << 20
};

void unread_set(struct connection *connection, size_t bytes) {
    if (bytes == connection->unread_bytes)
        return;
    holdings_change(&connection->net->unread, connection->payer.address,
                    (int64_t)bytes - connection->unread_bytes);
    connection->unread_bytes = (uint32_t)bytes;
}

static int64_t of_address(const struct connection *connection) {
    return holdings_of(&connection->net->unread, connection->payer.address);
}

bool unread_holds_back(const struct connection *connection) {
    if (!connection->net->settings.rate_limits)
        return false;
    if (connection->http)
        return of_address(connection) > ANSWERS_WAIT_PAST_BYTES;
    return connection->unread_bytes > 0 && of_address(connection) > SOCKETS_WAIT_PAST_BYTES;
}

bool unread_is_too_much(const struct connection *connection) {
    const struct net *net = connection->net;
    int64_t held = of_address(connection);
    if (net->settings.rate_limits && !connection->http && held > AN_ADDRESS_MAX_BYTES)
        return true;
    return net->unread.total > TOTAL_MAX_BYTES &&
           held >= net->unread.total / (int64_t)net->unread.by_address.count;
}
