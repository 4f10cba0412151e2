/* The way to the editions of drop-ins that the store keeps. Calls are made on the loop, like those
 * of base/ports.h.
 */
#ifndef GAMES_EDITION_PORT_H
#define GAMES_EDITION_PORT_H

#include "base/ports.h"
#include "games/game.h"

struct edition_port {
    void *self;
    /* Writes an offered drop-in to the store, unless that was done. Its rules are committed no
     * later than the next write. */
    void (*keep)(void *self, const struct game *game);
    /* Brings a stored edition into the registry, and answers {}. It refuses with "not_found" if
     * that cannot be; any other refusal is worth another try. False, with no answer, if the store
     * is busy. */
    bool (*fetch)(void *self, const char *id, const char *edition, struct payer payer,
                  struct store_reply reply);
};

#endif
