/* What the server asks of the machine that it runs on. */
#ifndef APP_MACHINE_H
#define APP_MACHINE_H

#include <sys/socket.h>

/* Raises the limit on open files for `wanted` connections. Returns how many it has room for. */
int machine_allow_connections(int wanted);
int machine_threads_a_lane(void);
/* On standard output: the one line with "listening on", then the addresses that friends can use. */
void machine_print_addresses(const struct sockaddr_storage *bound, const char *base_path);

#endif
