/* As received-codes.js, for a refusal that only a C test can reach. */
#ifndef TESTS_SUPPORT_RECEIVED_CODES_H
#define TESTS_SUPPORT_RECEIVED_CODES_H

#include "base/refusal.h"

void received_codes_note(const struct refusal *why);

#endif
