#include "authoring/check.h"

#include "authoring/script_check.h"
#include "authoring/shell_word.h"
#include "authoring/story.h"
#include "authoring/summary.h"
#include "authoring/trial.h"
#include "catalog/catalog.h"
#include "games/dropin/callbacks.h"
#include "games/dropin/folder_disk.h"

#include <inttypes.h>
#include <pthread.h>
#include <time.h>
#include <unistd.h>

enum { USUAL_MATCHES = 2000, USUAL_MOST_SECONDS = 8, MAX_THREADS = 16 };

/* Seeds are handed out in order, so the fault that is kept is the first, however threads run. */
struct run {
    const struct check_plan *plan;
    struct trials trials;
    pthread_mutex_t lock; /* Guards the rest. */
    int64_t next_seed, end_seed;
    struct tally tally;
    struct bout faulty; /* That of end_seed, if it has a fault. */
};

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

static bool take_seed(struct run *run, int64_t *seed) {
    pthread_mutex_lock(&run->lock);
    *seed = run->next_seed++;
    bool wanted = *seed < run->end_seed;
    pthread_mutex_unlock(&run->lock);
    return wanted;
}

static void play_seed(struct run *run, int64_t seed) {
    struct bout bout;
    struct tally tally;
    trial_play(&run->trials, (uint64_t)seed, &bout, &tally);
    pthread_mutex_lock(&run->lock);
    tally_add(&run->tally, &tally);
    if (bout.fault[0] && seed < run->end_seed) {
        struct bout later = run->faulty;
        run->faulty = bout;
        run->end_seed = seed;
        bout = later;
    }
    pthread_mutex_unlock(&run->lock);
    bout_close(&bout);
}

static double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void *play_seeds(void *context) {
    struct run *run = context;
    int64_t seed;
    double until = clock_seconds() + USUAL_MOST_SECONDS;
    while ((run->plan->matches || clock_seconds() < until) && take_seed(run, &seed))
        play_seed(run, seed);
    return NULL;
}

static bool play_matches(const char *path, struct run *run, struct buffer *warnings) {
    double began = clock_seconds();
    pthread_t threads[MAX_THREADS - 1];
    long cores = sysconf(_SC_NPROCESSORS_ONLN), started = 0;
    while (started + 1 < cores && started + 1 < MAX_THREADS &&
           pthread_create(&threads[started], NULL, play_seeds, run) == 0)
        started++;
    play_seeds(run);
    while (started > 0)
        pthread_join(threads[--started], NULL);
    const struct game *game = run->trials.game;
    int imagine = run->tally.playout_trouble[0] ? callback_line(game, CALLBACK_IMAGINE) : 0;
    bool sound = !run->faulty.fault[0] && !imagine;
    if (sound)
        summary_print(game, &run->tally, clock_seconds() - began, warnings, stdout);
    else if (run->faulty.fault[0])
        print_fault(path, run->end_seed, &run->faulty);
    else
        fprintf(stderr,
                "%s\n\nBots cannot search: this happened as one played on from a state made by "
                "imagine (line %d),\nand in no real match. That state may lack something that "
                "setup gives.\n",
                run->tally.playout_trouble, imagine);
    bout_close(&run->faulty);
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
        struct run run = {.plan = plan,
                          .lock = PTHREAD_MUTEX_INITIALIZER,
                          .next_seed = plan->seed,
                          .end_seed = plan->seed + (plan->matches ? plan->matches : USUAL_MATCHES)};
        trials_open(&run.trials, games, game);
        sound = play_matches(path, &run, &warnings);
        trials_close(&run.trials);
    } else {
        fprintf(stderr, "%s\n", why.message);
    }
    buffer_free(&warnings);
    folder_free(&folder);
    registry_destroy(games);
    return sound;
}
