/* A player as the rooms hold one: never changed, no larger than its name needs, and shared by a
 * socket, its member and its seat. For the loop's thread alone.
 */
#ifndef ROOMS_IDENTITY_H
#define ROOMS_IDENTITY_H

#include "base/buffer.h"
#include "base/player.h"

struct identity {
    uint32_t references;
    bool guest, program, deleted;
    char id[ID_SIZE];
    char name[];
};

/* These return a reference. Nobody's id is empty. */
struct identity *identity_create(const struct player *player);
struct identity *identity_of_nobody(void);
struct identity *identity_of_deleted(const char *id);
/* The same player under another name. */
struct identity *identity_renamed(const struct identity *identity, const char *name);
struct identity *identity_from_json(const json_t *object);

/* Puts a reference of its own in `*holder`, and releases the one that was there, if any. */
void identity_assign(struct identity **holder, struct identity *identity);
void identity_release(struct identity *identity);

struct player identity_to_player(const struct identity *identity);

/* Both deal in {"id","name","guest"}, and "program" and "deleted" where true; the first writes into
 * an open object. */
void identity_write_fields(const struct identity *identity, struct buffer *out);
json_t *identity_to_json(const struct identity *identity);

#endif
