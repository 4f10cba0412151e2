/* The edition port: offered drop-ins go to the store, and retired ones come back from it. */
#ifndef CATALOG_EDITIONS_H
#define CATALOG_EDITIONS_H

#include "catalog/catalog.h"
#include "games/edition_port.h"

struct editions_ports {
    struct store_port store;
    struct job_port jobs;
    struct clock_port clock;
};

struct editions;

/* The registry and the catalog must outlive it. */
struct editions *editions_create(struct registry *games, const struct catalog *catalog,
                                 const struct editions_ports *ports);
/* After the workers and the store have stopped. */
void editions_destroy(struct editions *editions);
struct edition_port editions_port(struct editions *editions);

#endif
