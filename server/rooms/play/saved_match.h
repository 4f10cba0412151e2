/* What a room's stored document holds of its match, beside the journal. */
#ifndef ROOMS_SAVED_MATCH_H
#define ROOMS_SAVED_MATCH_H

#include "rooms/play/play.h"

/* Writes "match" into an open object. */
void saved_match_write(const struct play *play, struct buffer *out);
/* Takes `match`, as rebuilt from its journal; NULL if that is damaged.  */
void saved_match_read(struct play *play, const json_t *saved, struct match *match);

#endif
