/* The codes of an event's tables, which are rooms' codes that `create` never draws. So the store
 * can draw them, though in a cluster it does not see the rooms that are in memory. */
#ifndef BASE_TABLE_CODE_H
#define BASE_TABLE_CODE_H

#include "base/rng.h"

/* No 0, 1, I, L or O, which people misread, and no U, so that it spells less. */
#define CODE_ALPHABET "23456789ABCDEFGHJKMNPQRSTVWXYZ"

enum { TABLE_CODE_SIZE = 7, TABLE_CODE_INITIAL = 'Z' };

/* A stored room may have it: another table, or a room that release 0.1.0 made. */
void table_code_draw(struct rng *rng, char code[TABLE_CODE_SIZE]);

#endif
