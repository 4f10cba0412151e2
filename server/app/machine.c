#include "app/machine.h"

#include "base/alloc.h"
#include "base/log.h"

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

/* Bridges for containers and virtual machines have addresses that no friend can reach. */
static bool reaches_friends(const uv_interface_address_t *interface) {
    static const char *const bridges[] = {"docker", "br-", "veth",   "virbr",
                                          "lxc",    "lxd", "podman", "cni"};
    for (size_t i = 0; i < COUNT_OF(bridges); i++)
        if (strncmp(interface->name, bridges[i], strlen(bridges[i])) == 0)
            return false;
    return !interface->is_internal && interface->address.address4.sin_family == AF_INET;
}

static int port_of(const struct sockaddr_storage *bound) {
    return ntohs(bound->ss_family == AF_INET6 ? ((const struct sockaddr_in6 *)bound)->sin6_port
                                              : ((const struct sockaddr_in *)bound)->sin_port);
}

/* True for the address that stands for every interface. */
static bool name_host(const struct sockaddr_storage *bound, char host[INET6_ADDRSTRLEN]) {
    if (bound->ss_family == AF_INET6)
        uv_ip6_name((const struct sockaddr_in6 *)bound, host, INET6_ADDRSTRLEN);
    else
        uv_ip4_name((const struct sockaddr_in *)bound, host, INET6_ADDRSTRLEN);
    return strcmp(host, "::") == 0 || strcmp(host, "0.0.0.0") == 0;
}

bool machine_find_lan_origin(const struct sockaddr_storage *bound, int index,
                             char origin[LAN_ORIGIN_SIZE]) {
    char host[INET6_ADDRSTRLEN] = "";
    uv_interface_address_t *interfaces = NULL;
    int count = 0;
    origin[0] = '\0';
    if (!name_host(bound, host) || uv_interface_addresses(&interfaces, &count) != 0)
        return false;
    for (int i = 0; i < count; i++)
        if (reaches_friends(&interfaces[i]) && index-- == 0 &&
            uv_ip4_name(&interfaces[i].address.address4, host, sizeof host) == 0)
            snprintf(origin, LAN_ORIGIN_SIZE, "http://%s:%d", host, port_of(bound));
    uv_free_interface_addresses(interfaces, count);
    return origin[0];
}

void machine_print_addresses(const struct sockaddr_storage *bound, const char *base_path) {
    char host[INET6_ADDRSTRLEN] = "", origin[LAN_ORIGIN_SIZE];
    bool everywhere = name_host(bound, host);
    bool bracketed = bound->ss_family == AF_INET6 && !everywhere;
    const char *path = strcmp(base_path, "/") == 0 ? "" : base_path;
    printf("Nolpan is listening on http://%s%s%s:%d%s\n", bracketed ? "[" : "",
           everywhere ? "127.0.0.1" : host, bracketed ? "]" : "", port_of(bound), path);
    for (int i = 0; machine_find_lan_origin(bound, i, origin); i++)
        printf("Friends on your network can open %s%s\n", origin, path);
    fflush(stdout);
}
