#include "authoring/check.h"

#include "authoring/script_check.h"
#include "authoring/shell_word.h"
#include "authoring/story.h"
#include "authoring/summary.h"
#include "base/thread_time.h"
#include "catalog/catalog.h"
#include "games/dropin/folder_disk.h"

#include <inttypes.h>

enum { USUAL_MATCHES = 2000, USUAL_MOST_SECONDS = 8 };

static void print_fault(const char *path, int64_t seed, const struct bout *bout) {
    struct buffer word = {0};
    fprintf(stderr, "%s\n\nThe steps that led there:\n", bout->fault);
    story_print(bout->game, &bout->journal, stderr);
    fprintf(stderr,
            "\nTo play this match alone, and see what it prints:\n"
            "  nolpan game check %s --seed %" PRId64 " --matches 1\n",
            shell_word(path, &word), seed);
    buffer_free(&word);
}

static bool play_matches(const char *path, const struct check_plan *plan, struct trials *trials,
                         struct buffer *warnings) {
    int64_t matches = plan->matches ? plan->matches : USUAL_MATCHES, began_ns = thread_time_ns();
    double seconds = 0;
    bool sound = true;
    for (int64_t i = 0; sound && i < matches && (plan->matches || seconds < USUAL_MOST_SECONDS);
         i++) {
        struct bout bout;
        trial_play(trials, (uint64_t)(plan->seed + i), &bout);
        sound = !bout.fault[0];
        if (!sound)
            print_fault(path, plan->seed + i, &bout);
        bout_close(&bout);
        seconds = (double)(thread_time_ns() - began_ns) / 1e9;
    }
    if (sound)
        summary_print(trials, seconds, warnings, stdout);
    return sound;
}

bool check_game(const char *path, const struct check_plan *plan) {
    struct registry *games = registry_create();
    struct game_folder folder;
    struct buffer warnings = {0};
    struct refusal why;
    /* Thousands of matches would bury what one of them prints. */
    struct game *game = folder_read(path, &folder, &why)
                            ? catalog_compile(&folder, plan->matches == 1, &why)
                            : NULL;
    bool sound =
        game && registry_offer(games, game, &why) && script_check(&folder, game, &warnings, &why);
    if (sound) {
        struct trials trials;
        trials_open(&trials, games, game);
        sound = play_matches(path, plan, &trials, &warnings);
        trials_close(&trials);
    } else {
        fprintf(stderr, "%s\n", why.message);
    }
    buffer_free(&warnings);
    folder_free(&folder);
    registry_destroy(games);
    return sound;
}
