/* What the server asks of the machine that it runs on. */
#ifndef APP_MACHINE_H
#define APP_MACHINE_H

#include <stdbool.h>
#include <sys/socket.h>

enum { LAN_ORIGIN_SIZE = 64 };

/* Raises the limit on open files for `wanted` connections. Returns how many it has room for. */
int machine_allow_connections(int wanted);
int machine_threads_a_lane(void);
/* The index-th address at which the local network reaches `bound`; false and "" past the last. */
bool machine_find_lan_origin(const struct sockaddr_storage *bound, int index,
                             char origin[LAN_ORIGIN_SIZE]);
/* On standard output: the one line with "listening on", then the addresses that friends can use. */
void machine_print_addresses(const struct sockaddr_storage *bound, const char *base_path);

#endif
