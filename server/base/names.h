/* Which names a player may take, and which look alike, by the skeletons of Unicode's UTS #39. */
#ifndef BASE_NAMES_H
#define BASE_NAMES_H

#include "base/player.h"

#include <stdint.h>

/* Cleans the required "name" of a request into `player`. Refuses one that cannot be seen, or that
 * no address can hold. */
bool name_read(const json_t *request, struct player *player, struct refusal *why);

/* Equal for names that look alike, whatever the case of their Latin letters. One number for both
 * must also take "i" for "l", through "I": so it is for telling people apart, not for refusing. */
uint64_t name_likeness(const char *name);

enum name_case { NAME_AS_WRITTEN, NAME_IN_LOWER_CASE, NAME_IN_UPPER_CASE, NAME_CASE_COUNT };

/* Equal for names that look alike when both are put in that case. These numbers are stored, so a
 * change of them needs a migration. */
uint64_t name_look(const char *name, enum name_case letter_case);

#endif
