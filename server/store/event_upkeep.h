/* What becomes of events without their organiser: by an admin's word, by age, and when one of
 * their people is banned or deleted. */
#ifndef STORE_EVENT_UPKEEP_H
#define STORE_EVENT_UPKEEP_H

#include "store/operations.h"
#include "store/slice.h"

/* After a change of name, a ban or an unban: the pages of their open events are to be told. */
void events_note_player(struct db *db, const char *player);
/* After a ban or a deletion. An event of theirs that has begun goes on by itself, as does one with
 * a start time unless they are banned; any other is called off. */
void events_lose_player(struct db *db, const char *player, bool banned);

/* Whether it was played at a table of an event that is kept. */
bool events_keep_match(struct db *db, const char *match);
/* `now` is the trusted time. */
void events_prune(const struct operation_context *context, int64_t now, struct slice *slice);

#endif
