#include "support/faulty_games.h"

#include "catalog/catalog.h"
#include "games/dropin/folder_disk.h"
#include "support/check.h"
#include "support/test_games.h"

void faulty_games_offer_folder(const char *path) {
    struct game_folder folder = {0};
    struct refusal why;
    struct game *game =
        folder_read(path, &folder, &why) ? catalog_compile(&folder, false, &why) : NULL;
    folder_free(&folder);
    if (!game || !registry_offer(test_games(), game, &why))
        fail_msg("%s", why.message);
}

void faulty_games_offer(void) {
    faulty_games_offer_folder("tests/cases/faulty-games/botless");
    faulty_games_offer_folder("tests/cases/faulty-games/brittle");
}
