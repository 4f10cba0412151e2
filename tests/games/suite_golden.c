/* Golden journals: matches as a release stored them, which must replay to the same end for ever.
 * NAME.journal in tests/cases/journals has its last view in NAME.json.
 */
#include "games/suite_golden.h"

#include "games/golden_editions.h"
#include "games/suite_table.h"
#include "match/playback.h"
#include "support/check.h"
#include "support/files.h"
#include "support/restore.h"
#include "support/test_games.h"

#include <glob.h>
#include <stdlib.h>

static const char folder[] = "tests/cases/journals";

static void assert_replays_to_its_end(const char *path) {
    struct buffer journal = {0}, end_path = {0};
    files_read(path, &journal);
    struct match *match = playback_restore(test_games(), journal.data, journal.length, NULL);
    if (!match || !match->wait.over)
        fail_msg("%s no longer replays", path);
    buffer_printf(&end_path, "%.*s.json", (int)(strrchr(path, '.') - path), path);
    json_t *expected = json_load_file(buffer_text(&end_path), 0, NULL), *value;
    json_t *view = fixtures_view(match, VIEWER_REPLAY);
    const char *key;
    assert_true(json_object_size(expected) > 0);
    json_object_foreach(expected, key, value)
        if (!json_equal(value, json_object_get(view, key)))
            fail_msg("%s now ends with another \"%s\"", path, key);
    json_decref(expected);
    json_decref(view);
    match_destroy(match);
    buffer_free(&journal);
    buffer_free(&end_path);
}

/* Writes the journals that are missing, and never replaces one. */
static void record_missing(const struct game *game) {
    const struct game_example *examples = fixtures_find(game)->examples;
    for (int i = 0; examples[i].options; i++) {
        struct buffer path = {0};
        buffer_printf(&path, "%s/%s-rules%d-%d", folder, game->id, game->rules, i);
        size_t stem = path.length;
        buffer_append_text(&path, ".journal");
        FILE *file = fopen(buffer_text(&path), "wx");
        if (file) {
            if (game->edition)
                golden_editions_keep(game);
            struct table table;
            table_open(&table, game, &examples[i], 1);
            while (!table.match->wait.over)
                table_act_at_random(&table);
            fwrite(table.journal.data, 1, table.journal.length, file);
            fclose(file);
            path.length = stem;
            buffer_append_text(&path, ".json");
            json_t *view = fixtures_view(table.match, VIEWER_REPLAY);
            json_dump_file(view, buffer_text(&path), JSON_COMPACT);
            json_decref(view);
            table_close(&table);
        }
        buffer_free(&path);
    }
}

void golden_journals_replay_to_the_same_end(void **state) {
    (void)state;
    golden_editions_remember();
    const struct game *game;
    for (size_t i = 0; (game = registry_game_at(test_games(), i)); i++) {
        if (getenv("RECORD_JOURNALS"))
            record_missing(game);
        struct buffer pattern = {0};
        buffer_printf(&pattern, "%s/%s-*.journal", folder, game->id);
        glob_t found;
        if (glob(buffer_text(&pattern), 0, NULL, &found) != 0)
            fail_msg("%s has no golden journal: run this with RECORD_JOURNALS=1", game->id);
        for (size_t file = 0; file < found.gl_pathc; file++)
            assert_replays_to_its_end(found.gl_pathv[file]);
        globfree(&found);
        buffer_free(&pattern);
    }
}
