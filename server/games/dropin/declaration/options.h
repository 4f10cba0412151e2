/* Reads a script's `options`. */
#ifndef GAMES_DROPIN_DECLARATION_OPTIONS_H
#define GAMES_DROPIN_DECLARATION_OPTIONS_H

#include "games/dropin/declaration/reader.h"

void declared_options_read(struct reader *reader);

#endif
