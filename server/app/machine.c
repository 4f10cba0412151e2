#include "app/machine.h"

#include "base/log.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <uv.h>

enum {
    RESERVED_DESCRIPTORS = 64, /* For the database and the loop, whatever clients do. */
    FEW_CONNECTIONS = 2000,
    MAX_THREADS_A_LANE = 4
};

/* Lowered, too: libwebsockets allocates by the limit, which in a container may be a billion. */
int machine_allow_connections(int wanted) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0)
        return wanted;
    rlim_t needed = (rlim_t)wanted + RESERVED_DESCRIPTORS;
    struct rlimit asked = {needed < limit.rlim_max ? needed : limit.rlim_max, limit.rlim_max};
    while (setrlimit(RLIMIT_NOFILE, &asked) != 0 && asked.rlim_cur > RESERVED_DESCRIPTORS)
        asked.rlim_cur /= 2;
    int files = (int)asked.rlim_cur;
    int allowed = files > 2 * RESERVED_DESCRIPTORS || asked.rlim_cur == needed
                      ? files - RESERVED_DESCRIPTORS
                      : files / 2;
    allowed = allowed < wanted ? allowed : wanted;
    if (allowed < wanted)
        log_line(allowed < FEW_CONNECTIONS ? LOG_LEVEL_WARNING : LOG_LEVEL_DEBUG,
                 "the limit of %d open files allows %d connections: raise it with ulimit -n", files,
                 allowed);
    return allowed;
}

int machine_threads_a_lane(void) {
    uv_cpu_info_t *cores = NULL;
    int count = 0;
    if (uv_cpu_info(&cores, &count) == 0)
        uv_free_cpu_info(cores, count);
    int half = count / 2;
    return half < 1 ? 1 : half > MAX_THREADS_A_LANE ? MAX_THREADS_A_LANE : half;
}

static void print_lan_addresses(int port, const char *base_path) {
    uv_interface_address_t *interfaces = NULL;
    int count = 0;
    if (uv_interface_addresses(&interfaces, &count) != 0)
        return;
    for (int i = 0; i < count; i++) {
        const struct sockaddr_in *address = &interfaces[i].address.address4;
        char host[INET_ADDRSTRLEN];
        if (!interfaces[i].is_internal && address->sin_family == AF_INET &&
            uv_ip4_name(address, host, sizeof host) == 0)
            printf("Friends on your network can open http://%s:%d%s\n", host, port, base_path);
    }
    uv_free_interface_addresses(interfaces, count);
}

void machine_print_addresses(const struct sockaddr_storage *bound, const char *base_path) {
    const struct sockaddr_in *ipv4 = (const struct sockaddr_in *)bound;
    const struct sockaddr_in6 *ipv6 = (const struct sockaddr_in6 *)bound;
    bool is_ipv6 = bound->ss_family == AF_INET6;
    int port = ntohs(is_ipv6 ? ipv6->sin6_port : ipv4->sin_port);
    char host[INET6_ADDRSTRLEN] = "";
    if (is_ipv6)
        uv_ip6_name(ipv6, host, sizeof host);
    else
        uv_ip4_name(ipv4, host, sizeof host);
    bool everywhere = strcmp(host, "::") == 0 || strcmp(host, "0.0.0.0") == 0;
    bool bracketed = is_ipv6 && !everywhere;
    const char *path = strcmp(base_path, "/") == 0 ? "" : base_path;
    printf("Nolpan is listening on http://%s%s%s:%d%s\n", bracketed ? "[" : "",
           everywhere ? "127.0.0.1" : host, bracketed ? "]" : "", port, path);
    if (everywhere)
        print_lan_addresses(port, path);
    fflush(stdout);
}
