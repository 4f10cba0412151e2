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

enum { USUAL_MATCHES = 2000, USUAL_MOST_SECONDS = 25, MAX_THREADS = 16, PROGRESS_A_SECOND = 5 };

/* Seeds are handed out in order, so the fault that is kept is the first, however threads run. */
struct run {
    const struct check_plan *plan;
    struct trials trials;
    struct play_returns returns[DROPIN_MAX_MOVES];
    double began;
    bool shows_progress;
    pthread_mutex_t lock; /* Guards the rest. */
    int64_t next_seed, end_seed;
    double progress_due;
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

static double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void show_progress(struct run *run) {
    if (!run->shows_progress || clock_seconds() < run->progress_due)
        return;
    run->progress_due = clock_seconds() + 1.0 / PROGRESS_A_SECOND;
    fprintf(stderr, "\r%s: %" PRId64 " of %" PRId64 " matches", run->trials.game->id,
            run->tally.of[TALLY_MATCHES], run->plan->matches ? run->plan->matches : USUAL_MATCHES);
}

static void play_seed(struct run *run, int64_t seed) {
    struct bout bout;
    struct tally tally;
    trial_play(&run->trials, (uint64_t)seed, &bout, &tally);
    pthread_mutex_lock(&run->lock);
    tally_add(&run->tally, &tally);
    show_progress(run);
    if (bout.fault[0] && seed < run->end_seed) {
        struct bout later = run->faulty;
        run->faulty = bout;
        run->end_seed = seed;
        bout = later;
    }
    pthread_mutex_unlock(&run->lock);
    bout_close(&bout);
}

static void *play_seeds(void *context) {
    struct run *run = context;
    int64_t seed;
    double until = run->began + USUAL_MOST_SECONDS;
    while ((run->plan->matches || clock_seconds() < until) && take_seed(run, &seed))
        play_seed(run, seed);
    return NULL;
}

static void print_summary(const char *path, const struct run *run, struct buffer *warnings) {
    if (run->tally.of[TALLY_MATCHES] < run->end_seed - run->plan->seed)
        printf("Stopped after %d s; --matches %d plays them all.\n", USUAL_MOST_SECONDS,
               USUAL_MATCHES);
    summary_print(run->trials.game, &run->tally, clock_seconds() - run->began, warnings, stdout);
    struct buffer word = {0};
    printf("view.js was not run. To see it: nolpan game dev %s\n", shell_word(path, &word));
    buffer_free(&word);
}

static bool play_matches(const char *path, struct run *run, struct buffer *warnings) {
    pthread_t threads[MAX_THREADS - 1];
    long cores = sysconf(_SC_NPROCESSORS_ONLN), started = 0;
    while (started + 1 < cores && started + 1 < MAX_THREADS &&
           pthread_create(&threads[started], NULL, play_seeds, run) == 0)
        started++;
    play_seeds(run);
    while (started > 0)
        pthread_join(threads[--started], NULL);
    if (run->shows_progress)
        fputs("\r\033[K", stderr);
    const struct game *game = run->trials.game;
    summary_warn_of_returns(game, run->returns, warnings);
    int imagine = run->tally.playout_trouble[0] ? callback_line(game, CALLBACK_IMAGINE) : 0;
    bool sound = !run->faulty.fault[0] && !imagine;
    if (sound)
        print_summary(path, run, warnings);
    else if (run->faulty.fault[0])
        print_fault(path, run->end_seed, &run->faulty);
    else
        fprintf(stderr,
                "%s\n\nBots cannot search: this happened as one played on from a state made by "
                "imagine (line %d),\nand in no real match. That state may lack something that "
                "setup gives.\n",
                run->tally.playout_trouble, imagine);
    /* One of them may be the cause. */
    if (!sound && warnings->length)
        fprintf(stderr, "\n%s", buffer_text(warnings));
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
                          .began = clock_seconds(),
                          .shows_progress = plan->matches != 1 && isatty(STDERR_FILENO),
                          .lock = PTHREAD_MUTEX_INITIALIZER,
                          .next_seed = plan->seed,
                          .end_seed = plan->seed + (plan->matches ? plan->matches : USUAL_MATCHES)};
        returns_watch(game, run.returns);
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
