/* The no-guess generator beside Simon Tatham's Mines (Debian's sgt-puzzles), by CPU time; how its
 * boards differ from plain ones; and how often the solver wins alone.
 */
#include "base/alloc.h"
#include "games/minesweeper/bbbv.h"
#include "games/minesweeper/generator.h"
#include "minesweeper/autoplay.h"

#include <fcntl.h>
#include <math.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

struct size {
    int width, height, mines;
    int boards, peer_boards;
};

static double cpu_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static double children_cpu_ms(void) {
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1e3 +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e3;
}

/* NAN if the peer is not installed. */
static double run_peer_ms(struct size size, int boards) {
    char count[16], params[48];
    snprintf(count, sizeof count, "%d", boards);
    snprintf(params, sizeof params, "%dx%dn%d", size.width, size.height, size.mines);
    char *arguments[] = {"sgt-mines", "--time-generation", "--generate", count, params, NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    double before = children_cpu_ms();
    pid_t peer;
    int status = -1;
    if (posix_spawn(&peer, "/usr/games/sgt-mines", &actions, NULL, arguments, environ) == 0 ||
        posix_spawnp(&peer, "sgt-mines", &actions, NULL, arguments, environ) == 0)
        waitpid(peer, &status, 0);
    posix_spawn_file_actions_destroy(&actions);
    return status == 0 ? children_cpu_ms() - before : NAN;
}

/* Less a run on a trivial board, so that the peer is not charged for starting up. */
static double peer_ms_a_board(struct size size) {
    if (size.peer_boards == 0)
        return NAN;
    double start_up_ms = run_peer_ms((struct size){9, 9, 1, 0, 0}, 1);
    return (run_peer_ms(size, size.peer_boards) - start_up_ms) / size.peer_boards;
}

static bool lay_no_guess(struct field *field, int start, struct rng *rng) {
    struct budget budget = {.units_left = 2000 * BUDGET_UNITS_A_MS};
    return generator_lay_no_guess(field, start, rng, &budget);
}

static void print_name(struct size size) {
    char name[48];
    snprintf(name, sizeof name, "%dx%d/%d", size.width, size.height, size.mines);
    printf("%-14s", name);
}

static void compare_speed(struct size size, struct rng *rng) {
    struct field field;
    field_init(&field, size.width, size.height, size.mines);
    double total_ms = 0, worst_ms = 0;
    int failed = 0;
    for (int i = 0; i < size.boards; i++) {
        double before = cpu_ms();
        failed += !lay_no_guess(&field, (int)rng_below(rng, (uint32_t)field.cells), rng);
        double ms = cpu_ms() - before;
        total_ms += ms;
        worst_ms = fmax(worst_ms, ms);
    }
    field_free(&field);
    double mean_ms = total_ms / size.boards, peer_ms = peer_ms_a_board(size);
    print_name(size);
    printf("%7d %7d %9.3f %9.2f", size.boards, failed, mean_ms, worst_ms);
    if (isnan(peer_ms))
        printf(" %13s\n", size.peer_boards ? "not installed" : "not run");
    else
        printf(" %13.1f %7.0fx\n", peer_ms, peer_ms / mean_ms);
}

static void compare_looks(struct size size, struct rng *rng) {
    struct field field;
    field_init(&field, size.width, size.height, size.mines);
    double bbbv[2] = {0, 0}, corner[2] = {0, 0};
    for (int i = 0; i < 2 * size.boards; i++) {
        int no_guess = i % 2, start = (int)rng_below(rng, (uint32_t)field.cells);
        if (no_guess)
            lay_no_guess(&field, start, rng);
        else
            field_scatter(&field, start, rng);
        bbbv[no_guess] += (double)bbbv_of(&field) / size.boards;
        corner[no_guess] += (double)fullest_corner(&field) / size.boards;
    }
    field_free(&field);
    print_name(size);
    printf("%9.1f %9.1f %+7.1f%% %13.2f %9.2f\n", bbbv[0], bbbv[1], 100 * (bbbv[1] / bbbv[0] - 1),
           corner[0], corner[1]);
}

static void measure_wins(int boards) {
    struct rng rng;
    rng_seed_number(&rng, 2);
    struct field field;
    field_init(&field, 30, 16, 99);
    int start = 3 * field.width + 3, wins = 0;
    double before = cpu_ms();
    for (int i = 0; i < boards; i++) {
        field_scatter(&field, start, &rng);
        wins += autoplay(&field, start).won;
    }
    field_free(&field);
    double rate = (double)wins / boards;
    printf(
        "The solver won %d of %d plain 30x16/99 boards from (3, 3): %.1f%% ± %.1f, %.1f ms each\n",
        wins, boards, 100 * rate, 196 * sqrt(rate * (1 - rate) / boards),
        (cpu_ms() - before) / boards);
}

int main(void) {
    static const struct size hard[] = {{30, 16, 99, 2000, 200},
                                       {30, 16, 160, 500, 60},
                                       {100, 100, 2000, 100, 10},
                                       {100, 100, 3333, 20, 0}};
    static const struct size presets[] = {{8, 8, 10, 2000, 0},
                                          {16, 16, 40, 1000, 0},
                                          {32, 16, 100, 1000, 0},
                                          {30, 16, 99, 1000, 0},
                                          {30, 24, 180, 1000, 0}};
    struct rng rng;
    rng_seed_number(&rng, 1);
    printf("no-guess       boards  failed   mean ms  worst ms  sgt-mines ms   faster\n");
    for (size_t i = 0; i < COUNT_OF(hard); i++)
        compare_speed(hard[i], &rng);
    printf("\nmean          3BV plain  no-guess   change  corner plain  no-guess\n");
    for (size_t i = 0; i < COUNT_OF(presets); i++)
        compare_looks(presets[i], &rng);
    printf("\n");
    fflush(stdout);
    measure_wins(5000);
    return 0;
}
