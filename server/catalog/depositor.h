/* Copies offered drop-ins to the store, so that their matches outlive an edit or a removal. */
#ifndef CATALOG_DEPOSITOR_H
#define CATALOG_DEPOSITOR_H

#include "base/map.h"
#include "base/ports.h"
#include "catalog/catalog.h"

/* Set the first three, and leave the rest zeroed. */
struct depositor {
    const struct catalog *catalog;
    struct store_port store;
    struct clock_port clock;
    struct map deposits; /* By the address of their folder. */
};

/* As `keep` of struct edition_port. */
void depositor_keep(struct depositor *depositor, const struct game *game);
/* After the store has stopped. */
void depositor_free(struct depositor *depositor);

#endif
