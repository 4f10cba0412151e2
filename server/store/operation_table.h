/* Finds any of the store's operations by its name. */
#ifndef STORE_OPERATION_TABLE_H
#define STORE_OPERATION_TABLE_H

#include "store/operations.h"

/* NULL if there is none. */
const struct operation *operation_look_up(const char *name, enum operation_kind kind);
/* The operation must exist. */
const struct operation *operation_find(const char *name, enum operation_kind kind);

#endif
