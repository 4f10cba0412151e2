/* `nolpan serve`: wires the parts together, runs the loop, and stops on a signal. */
#ifndef APP_SERVE_H
#define APP_SERVE_H

#include "app/settings.h"
#include "cluster/cluster.h"
#include "webhook/receiver.h"

/* False if it could not start, or could not store everything when it stopped. */
bool serve(const struct settings *settings, struct refusal *why);

struct cluster_settings serve_cluster_settings(const struct settings *settings);
struct receiver serve_receiver(const struct settings *settings);

#endif
