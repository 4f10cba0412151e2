/* Help with the slips of someone who is new to Lua, or to its sandbox. */
#ifndef GAMES_DROPIN_SLIPS_H
#define GAMES_DROPIN_SLIPS_H

#include "base/refusal.h"

/* Adds to a fault of `source`, "ID/rules.lua:LINE: ...", if it looks like one of them. */
void slips_explain(struct refusal *fault, const char *source);

#endif
