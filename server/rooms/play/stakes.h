/* Whose rating a rated match can change. A stake comes from asking for the match or moving in it,
 * and nobody without one can lose.
 */
#ifndef ROOMS_STAKES_H
#define ROOMS_STAKES_H

#include "rooms/play/play.h"

void stakes_note_arrival(struct play *play, int seat);
void stakes_note_move(struct play *play, int seat);
/* Whether that seat has outstayed its rivals, and so has nobody left to walk out on. */
bool stakes_have_all_left_but(const struct play *play, int own_seat);
/* Makes a match in play unrated if too few could still be rated. */
void stakes_drop_if_void(struct play *play);

/* At the end: whether a seat with no stake is given its wins over those who have one. */
bool stakes_grant_wins(const struct play *play, int seat);
/* At the end: whether anyone is rated. */
bool stakes_are_contested(const struct play *play);
/* At the end of a match that rates nobody: a code for why, or NULL if it was played alone. */
const char *stakes_why_unrated(const struct play *play);

#endif
