/* Each rated match is one Glicko-2 period, in which everyone met everyone else. */
#ifndef STORE_RATINGS_H
#define STORE_RATINGS_H

#include "store/db.h"

/* `finished` is the arguments of "finish_match", whose results are stored already. */
void ratings_apply(struct db *db, const json_t *finished);

#endif
