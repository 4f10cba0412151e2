/* The accounts that a trusted proxy names. */
#include "store/operations.h"

const struct operation sign_on_operations[] = {
    {0},
};
