#include "support/test_games.h"

#include "catalog/catalog.h"

#include <stdlib.h>

struct registry *test_games(void) {
    static struct registry *games;
    if (games)
        return games;
    games = registry_create();
    struct catalog *catalog = catalog_create(games);
    struct refusal why;
    if (!catalog_load(catalog, "", &why))
        abort();
    catalog_destroy(catalog);
    return games;
}
