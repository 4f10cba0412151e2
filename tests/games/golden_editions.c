#include "games/golden_editions.h"

#include "games/dropin/dropin.h"
#include "support/check.h"
#include "support/files.h"
#include "support/test_games.h"

#include <glob.h>
#include <stdio.h>
#include <sys/stat.h>

#define FOLDER "tests/cases/editions/"

static void remember(const char *path) {
    char id[GAME_ID_SIZE];
    const char *name = path + strlen(FOLDER);
    snprintf(id, sizeof id, "%.*s", (int)strcspn(name, "/"), name);
    struct buffer text = {0};
    files_read(path, &text);
    struct refusal why;
    struct game *game = dropin_compile(
        &(struct dropin_source){.id = id, .text = text.data, .length = text.length}, &why);
    buffer_free(&text);
    if (game)
        registry_remember(test_games(), game);
    else
        fail_msg("%s no longer compiles: %s", path, why.message);
}

void golden_editions_remember(void) {
    glob_t found;
    if (glob(FOLDER "*/*.lua", 0, NULL, &found) != 0)
        return;
    for (size_t i = 0; i < found.gl_pathc; i++)
        remember(found.gl_pathv[i]);
    globfree(&found);
}

void golden_editions_keep(const struct game *game) {
    struct buffer path = {0};
    buffer_printf(&path, FOLDER "%s", game->id);
    mkdir(buffer_text(&path), 0755);
    buffer_printf(&path, "/%s.lua", game->edition);
    FILE *file = fopen(buffer_text(&path), "wb");
    assert_non_null(file);
    fputs(game->source, file);
    fclose(file);
    buffer_free(&path);
}
