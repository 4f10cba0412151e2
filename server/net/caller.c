/* Who sent a request, by its headers and what a trusted proxy says. */
#include "base/log.h"
#include "net/headers.h"
#include "net/internal.h"

/* The first entry: a chain of proxies lists what the outermost saw first. */
static void copy_first(const char *list, char *out, size_t size) {
    text_copy(out, size, list);
    out[strcspn(out, ",")] = '\0';
}

static void read_forwarded(const struct connection *connection, struct caller *caller) {
    struct net *net = connection->net;
    const char *clients = connection_header(connection, HEADER_FORWARDED_FOR);
    if (!networks_contain(net->settings.trusted_proxies, &connection->peer)) {
        if (clients[0] && !net->warned_of_proxy) {
            net->warned_of_proxy = true;
            char key[ADDRESS_SIZE];
            address_key(&connection->peer, key);
            log_warning("ignoring X-Forwarded-For from %s: if that is your proxy, name it in "
                        "trusted-proxies, or all its clients share one address's limits",
                        key);
        }
        return;
    }
    caller->address =
        address_behind_proxies(connection->peer, clients, net->settings.trusted_proxies);
    char scheme[16];
    copy_first(connection_header(connection, HEADER_FORWARDED_PROTO), scheme, sizeof scheme);
    caller->secure = text_is_word(scheme, "https") || text_is_word(scheme, "wss");
    const char *hosts = connection_header(connection, HEADER_FORWARDED_HOST);
    if (hosts[0])
        copy_first(hosts, caller->host, sizeof caller->host);
}

void caller_read(const struct connection *connection, struct caller *caller) {
    caller->address = connection->peer;
    caller->secure = false;
    caller->near = '\0';
    text_copy(caller->host, sizeof caller->host, connection_header(connection, HEADER_HOST));
    read_forwarded(connection, caller);
    address_key(&caller->address, caller->key);
    header_cookies(connection_header(connection, HEADER_COOKIE), caller->host, caller->secure,
                   &caller->cookies);
    text_copy(caller->proxy_user, sizeof caller->proxy_user,
              connection_header(connection, HEADER_PROXY_USER));
    caller->origin = connection_header(connection, HEADER_ORIGIN);
    caller->foreign_origin =
        caller->origin[0] && !origin_is_admitted(caller->origin, caller->host, caller->secure,
                                                 connection->net->settings.allowed_origins);
}

bool caller_is_local(const struct caller *caller) {
    static const struct address ipv6_loopback = {.bytes[15] = 1};
    bool from_here = strncmp(caller->key, "127.", 4) == 0 ||
                     memcmp(&caller->address, &ipv6_loopback, sizeof ipv6_loopback) == 0;
    return from_here && (strncmp(caller->host, "127.0.0.1:", 10) == 0 ||
                         strncmp(caller->host, "localhost:", 10) == 0 ||
                         strncmp(caller->host, "[::1]:", 6) == 0);
}
