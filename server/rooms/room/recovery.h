/* A room's stored form: one JSON document, which with its match's journal brings it back whole. */
#ifndef ROOMS_RECOVERY_H
#define ROOMS_RECOVERY_H

#include "rooms/room/room.h"

/* A resting room is left in the database at a start, until someone asks for it. */
void recovery_save(struct room *room, bool resting);
/* Has it rest until that Unix time, and no longer. */
void recovery_save_until(struct room *room, int64_t expires_at);

/* Charges hub->payer and the outbox for a save, by the size of the last one. */
void recovery_charge(struct room *room);

/* The document in `state`; NULL if it is damaged or has expired. An event's table that cannot be
 * laid, since its game has changed or gone, is called off. */
json_t *recovery_read(struct hub *hub, const char *code, const char *state);
/* The description, if that is all that the document holds; else NULL. */
const json_t *recovery_new_table(const json_t *saved);
/* Takes `match`, as rebuilt from its journal; NULL if there was none, or that is damaged. */
struct room *recovery_open(struct hub *hub, const char *code, const json_t *saved,
                           struct match *match, struct payer payer);

#endif
