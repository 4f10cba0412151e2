/* What a client is told of a drop-in, to list it and to build its forms. */
#ifndef GAMES_DROPIN_CARD_WRITE_H
#define GAMES_DROPIN_CARD_WRITE_H

#include "games/dropin/edition.h"

/* Writes the object of game.card. */
void card_write(const struct edition *edition, struct buffer *out);

#endif
