#include "games/dropin/callbacks.h"

#include "games/dropin/edition.h"

int callback_line(const struct game *game, enum callback callback) {
    return edition_of(game)->callback_lines[callback];
}

int callback_move_line(const struct game *game, int type) {
    return edition_of(game)->move_lines[type];
}
