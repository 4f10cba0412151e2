/* nolpan-load: see --help. */
#include "base/alloc.h"
#include "bench/load/load.h"

#include <signal.h>
#include <stdio.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <sys/timerfd.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 120, DRAIN_SECONDS = 10, POLL_MS = 20, RETRY_MS = 250, EVENTS = 256 };

struct run {
    struct load load;
    int pace_timer;
    int64_t retry_ns;
};

static const struct dialect *find_dialect(const char *name) {
    const struct dialect *dialects[] = {&dialect_nolpan, &dialect_bare, &dialect_socket_io,
                                        &dialect_colyseus, &dialect_boardgame};
    for (size_t i = 0; i < COUNT_OF(dialects); i++)
        if (strcmp(dialects[i]->name, name) == 0)
            return dialects[i];
    fail("--dialect must be nolpan, bare, socket.io, colyseus or boardgame.io");
}

static const struct load_game *find_game(const char *name) {
    const struct load_game *games[] = {&game_flags, &game_snake, &game_omok};
    for (size_t i = 0; i < COUNT_OF(games); i++)
        if (strcmp(games[i]->name, name) == 0)
            return games[i];
    fail("--game must be minesweeper, snake or omok");
}

static void allow_all_descriptors(void) {
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
}

static void start_pacing(struct run *run) {
    const struct options *options = &run->load.options;
    int64_t every_ns = (int64_t)NS_A_SECOND * options->at_once / options->rate;
    struct timespec every = {every_ns / NS_A_SECOND, every_ns % NS_A_SECOND};
    run->pace_timer = timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK);
    timerfd_settime(run->pace_timer, 0, &(struct itimerspec){every, every}, NULL);
    epoll_ctl(run->load.target.epoll, EPOLL_CTL_ADD, run->pace_timer,
              &(struct epoll_event){.events = EPOLLIN});
}

static void keep_pace(struct run *run) {
    uint64_t due = 0;
    if (read(run->pace_timer, &due, sizeof due) < 0)
        return;
    while (due-- && run->load.playing && !run->load.dropped_ns)
        flags_on_pace(&run->load);
}

static void turn(struct run *run) {
    struct load *load = &run->load;
    if (!load->dropped_ns || now_ns() >= run->retry_ns) {
        crowd_admit(load);
        run->retry_ns = now_ns() + (int64_t)RETRY_MS * NS_A_MS;
    }
    struct epoll_event events[EVENTS];
    int count = epoll_wait(load->target.epoll, events, EVENTS, POLL_MS);
    for (int i = 0; i < count; i++) {
        if (events[i].data.ptr)
            crowd_on_ready(CONTAINER_OF(events[i].data.ptr, struct client, wire));
        else
            keep_pace(run);
    }
}

static volatile sig_atomic_t interrupted;

static void note_interrupt(int number) {
    (void)number;
    interrupted = true;
}

static void run_for(struct run *run, int64_t duration_ms) {
    for (int64_t end_ns = now_ns() + duration_ms * NS_A_MS; now_ns() < end_ns && !interrupted;)
        turn(run);
}

static void run_until(struct run *run, bool (*done)(const struct load *load), int seconds,
                      const char *complaint) {
    for (int64_t end_ns = now_ns() + (int64_t)seconds * NS_A_SECOND; !done(&run->load); turn(run))
        if (now_ns() > end_ns)
            fail("after %d s, %s", seconds, complaint);
}

static bool all_seated(const struct load *load) {
    return load->seated == load->client_count;
}

static bool all_played(const struct load *load) {
    return all_seated(load) && load->rooms_played == load->options.rooms;
}

static bool all_arrived(const struct load *load) {
    return load->rounds_in_flight == 0 && load->owed_to_spectators == 0;
}

static bool dropped(const struct load *load) {
    return load->dropped_ns != 0;
}

static void start_playing(struct run *run) {
    struct load *load = &run->load;
    run_until(run, all_seated, PATIENCE_SECONDS, "some clients still have no seat");
    load->playing = true;
    if (load->options.rate)
        start_pacing(run);
    if (load->game == &game_snake)
        run_until(run, all_played, PATIENCE_SECONDS, "some arenas have not started");
    else
        for (int number = 0; number < load->options.rooms; number++)
            load->game->begin(load, &load->rooms[number]);
    run_for(run, load->options.warm_up_ms);
    fprintf(stderr, "playing, with %d connections\n", load->client_count);
}

static void check_pace(const struct load *load, int64_t wall_ns) {
    double asked = (double)load->options.rate * (double)wall_ns / NS_A_SECOND;
    /* The last round may still have been on its way. */
    if ((double)(load->moves + load->options.at_once) < 0.95 * asked)
        fail("only %.0f%% of --rate %d was played: the server, or this generator, cannot keep up",
             100 * (double)load->moves / asked, load->options.rate);
}

static void measure(struct run *run) {
    struct load *load = &run->load;
    sigaction(SIGINT, &(struct sigaction){.sa_handler = note_interrupt, .sa_flags = SA_RESTART},
              NULL);
    struct usage before = usage_now(load);
    load->measuring = true;
    run_for(run, load->options.seconds * 1000);
    struct usage after = usage_now(load);
    load->measuring = load->playing = false;
    run_until(run, all_arrived, DRAIN_SECONDS, "some diffs have not arrived");
    if (load->game->end)
        load->game->end(load);
    report_run(load, before, after);
    check_pace(load, after.at_ns - before.at_ns);
}

static void await_restart(struct run *run) {
    run_until(run, dropped, PATIENCE_SECONDS, "the server has not been restarted");
    run_until(run, all_played, PATIENCE_SECONDS, "some rooms are not playing again");
    report_return(&run->load);
}

static void await_stop(struct run *run) {
    run_until(run, all_arrived, PATIENCE_SECONDS, "some diffs have not arrived");
    report_memory(&run->load);
}

int main(int count, char **words) {
    struct run run = {.load.options = options_read(count, words)};
    struct load *load = &run.load;
    allow_all_descriptors();
    load->dialect = find_dialect(load->options.dialect);
    load->game = find_game(load->options.game);
    if (load->game == &game_omok ? !load->dialect->send_stone : !load->dialect->send_flag)
        fail("the --dialect %s has no %s", load->dialect->name, load->game->name);
    if (load->game->prepare)
        load->game->prepare(load);
    load->target = target_open(load->options.host, load->options.port);
    load->second_target = load->target;
    if (load->options.second_port)
        load->second_target = target_open(load->options.host, load->options.second_port);
    load->second_target.epoll = load->target.epoll;
    target_await(&load->target);
    usage_now(load); /* Refuses a wrong --pid at once. */
    crowd_create(load);
    start_playing(&run);
    if (load->options.rejoin)
        await_restart(&run);
    else if (load->options.stop_at >= 0)
        await_stop(&run);
    else
        measure(&run);
    return 0;
}
