/* The transport over libnats. One thread sends, and the library's own threads receive. */
#ifndef CLUSTER_THREADS_H
#define CLUSTER_THREADS_H

#include "cluster/nats/connection.h"
#include "cluster/nats/transport.h"

/* Takes the connection, and opens another whenever that one closes for good. `settings` outlives
 * it. */
struct nats_threads *nats_threads_start(struct nats_connection connection, const char *process,
                                        const struct cluster_settings *settings);
struct transport nats_threads_transport(struct nats_threads *threads);
/* Sends what is left, and receives no more. */
void nats_threads_stop(struct nats_threads *threads);
/* After that. It may wait seconds for a NATS server that does not answer. */
void nats_threads_destroy(struct nats_threads *threads);

#endif
