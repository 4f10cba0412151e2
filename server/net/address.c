#include "net/address.h"

#include <arpa/inet.h>
#include <netinet/in.h>
#include <stdio.h>
#include <stdlib.h>

enum { IPV4_OFFSET = 12, IPV4_BITS = 32, IPV6_BITS = 128, SUBSCRIBER_BYTES = 8, WORD_SIZE = 64 };

static struct address ipv4_prefix(void) {
    return (struct address){.bytes = {[10] = 0xff, [11] = 0xff}};
}

struct address address_from_socket(const struct sockaddr_storage *socket_address) {
    struct address address = ipv4_prefix();
    if (socket_address->ss_family == AF_INET6)
        memcpy(address.bytes, &((const struct sockaddr_in6 *)socket_address)->sin6_addr,
               sizeof address.bytes);
    else
        memcpy(address.bytes + IPV4_OFFSET, &((const struct sockaddr_in *)socket_address)->sin_addr,
               sizeof address.bytes - IPV4_OFFSET);
    return address;
}

void address_key(const struct address *address, char key[ADDRESS_SIZE]) {
    if (memcmp(address->bytes, ipv4_prefix().bytes, IPV4_OFFSET) == 0) {
        inet_ntop(AF_INET, address->bytes + IPV4_OFFSET, key, ADDRESS_SIZE);
        return;
    }
    struct address subscriber = {0};
    memcpy(subscriber.bytes, address->bytes, SUBSCRIBER_BYTES);
    inet_ntop(AF_INET6, subscriber.bytes, key, ADDRESS_SIZE);
    size_t length = strlen(key);
    snprintf(key + length, ADDRESS_SIZE - length, "/64");
}

static bool copy_word(char word[WORD_SIZE], const char *text, size_t length) {
    if (length >= WORD_SIZE)
        return false;
    memcpy(word, text, length);
    word[length] = '\0';
    return true;
}

/* How many bits the address was written with, or 0 if `text` is none. */
static int read_address(const char *text, struct address *address) {
    *address = ipv4_prefix();
    if (inet_pton(AF_INET, text, address->bytes + IPV4_OFFSET) == 1)
        return IPV4_BITS;
    return inet_pton(AF_INET6, text, address->bytes) == 1 ? IPV6_BITS : 0;
}

static bool read_network(const char *text, size_t length, struct network *network) {
    char word[WORD_SIZE];
    if (!copy_word(word, text, length))
        return false;
    char *slash = strchr(word, '/');
    if (slash)
        *slash = '\0';
    int bits = read_address(word, &network->base);
    long prefix = bits;
    if (slash) {
        if (!slash[1] || slash[1 + strspn(slash + 1, "0123456789")])
            return false;
        prefix = strtol(slash + 1, NULL, 10);
    }
    if (bits == 0 || prefix > bits)
        return false;
    network->prefix_bits = IPV6_BITS - bits + (int)prefix;
    return true;
}

bool networks_read(const char *text, struct networks *networks, struct refusal *why) {
    static const char separators[] = ", \t";
    networks->count = 0;
    while (*(text += strspn(text, separators))) {
        size_t length = strcspn(text, separators);
        if (networks->count == NETWORKS_MAX)
            return refuse(why, "bad_setting", NULL, "names more than %d networks", NETWORKS_MAX);
        if (!read_network(text, length, &networks->list[networks->count]))
            return refuse(why, "bad_setting", NULL,
                          "must list addresses or ranges such as 10.0.0.0/8, not \"%.*s\"",
                          (int)length, text);
        networks->count++;
        text += length;
    }
    return true;
}

static bool network_contains(const struct network *network, const struct address *address) {
    size_t whole = (size_t)network->prefix_bits / 8;
    int rest = network->prefix_bits % 8;
    return memcmp(network->base.bytes, address->bytes, whole) == 0 &&
           (rest == 0 || (network->base.bytes[whole] ^ address->bytes[whole]) >> (8 - rest) == 0);
}

bool networks_contain(const struct networks *networks, const struct address *address) {
    for (int i = 0; i < networks->count; i++)
        if (network_contains(&networks->list[i], address))
            return true;
    return false;
}

/* Some proxies add the port: "192.0.2.1:4711" or "[2001:db8::1]:4711". */
static bool read_hop(const char *text, size_t length, struct address *address) {
    char word[WORD_SIZE];
    if (!copy_word(word, text, length))
        return false;
    if (read_address(word, address))
        return true;
    bool bracketed = word[0] == '[';
    word[strcspn(word, bracketed ? "]" : ":")] = '\0';
    return read_address(word + bracketed, address) != 0;
}

struct address address_behind_proxies(struct address peer, const char *forwarded_for,
                                      const struct networks *trusted) {
    const char *end = forwarded_for + strlen(forwarded_for);
    while (networks_contain(trusted, &peer)) {
        while (end > forwarded_for && strchr(", \t", end[-1]))
            end--;
        const char *start = end;
        while (start > forwarded_for && !strchr(", \t", start[-1]))
            start--;
        struct address hop;
        if (!read_hop(start, (size_t)(end - start), &hop))
            break;
        peer = hop;
        end = start;
    }
    return peer;
}
