/* Who is calling: IP addresses, lists of networks, and what proxies say of their clients. */
#ifndef NET_ADDRESS_H
#define NET_ADDRESS_H

#include "rooms/hub.h"

#include <sys/socket.h>

enum { NETWORKS_MAX = 64 };

/* IPv4 is held as ::ffff:a.b.c.d. */
struct address {
    uint8_t bytes[16];
};

struct networks {
    struct network {
        struct address base;
        int prefix_bits;
    } list[NETWORKS_MAX];
    int count;
};

struct address address_from_socket(const struct sockaddr_storage *socket_address);
/* The key of per-address limits: an IPv4 address, or the /64 that one IPv6 subscriber holds. */
void address_key(const struct address *address, char key[ADDRESS_SIZE]);

/* Reads addresses and ranges such as "10.0.0.0/8", parted by commas or spaces. */
bool networks_read(const char *text, struct networks *networks, struct refusal *why);
bool networks_contain(const struct networks *networks, const struct address *address);

/* The client behind `peer`, by X-Forwarded-For. Each proxy appends the address that it saw, so the
 * list is believed from the right for as long as the one who wrote an entry is trusted. */
struct address address_behind_proxies(struct address peer, const char *forwarded_for,
                                      const struct networks *trusted);

#endif
