#include "rooms/play/bots.h"

#include "base/alloc.h"
#include "rooms/common/allowances.h"
#include "rooms/common/pacing.h"
#include "rooms/play/moves.h"
#include "rooms/play/voiding.h"

#include <stdio.h>
#include <stdlib.h>

enum { BOT_BUDGET_MS = 100, FIRST_RETRY_MS = 50, LONGEST_RETRY_MS = 3200 };
/* A bot may draw its move at random, so one miss does not show that it has none. */
enum { MAX_MISSES = 8 };

struct bot_turn {
    struct play *play;
    int seat;
    struct bot_job *job; /* While it thinks. */
    int64_t asked_news;  /* As news_count gave it, when it was last asked. */
    int64_t missed_at;   /* The journal's length when it last had no move, or a refused one. */
    int misses;          /* At that length. */
    int64_t asked_ms;
    int retry_ms; /* Doubles while the workers have no room for it. */
    struct move move;
    struct task next; /* To be asked, or to move. */
};

struct bot_job {
    struct job job;
    struct bot_turn *turn; /* NULL once the answer is not wanted. */
    const struct game *game;
    struct buffer view;
    int seat;
    enum bot_level level;
    struct rng rng;
    bool moved;
    struct bot_move choice;
};

/* Grows with all that could change a bot's mind. Under a script's rules, that is also a step that
 * nobody was told of. */
static int64_t news_count(const struct play *play) {
    return play->channel->seq +
           (play->match->game->fault ? (int64_t)play->match->journal_bytes : 0);
}

static void stop(struct entrant *entrant) {
    struct bot_turn *turn = entrant->turn;
    if (turn->job)
        turn->job->turn = NULL;
    scheduler_cancel(&turn->play->hub->scheduler, &turn->next);
    free(turn);
    entrant->turn = NULL;
}

static void ask(struct task *task);

static void ask_in(struct bot_turn *turn, int64_t delay_ms) {
    struct play *play = turn->play;
    turn->job = NULL;
    turn->asked_news = -1;
    hub_set_task(play->hub, &turn->next, &play->channel->payer, delay_ms, ask);
    turn->next.is_slow = pacing_is_slow(play->hub, play->match->game);
}

static void ask_when_less_busy(struct bot_turn *turn) {
    if (turn->retry_ms < LONGEST_RETRY_MS)
        turn->retry_ms = turn->retry_ms ? 2 * turn->retry_ms : FIRST_RETRY_MS;
    ask_in(turn, turn->retry_ms);
}

static void void_match(struct play *play, const char *fault) {
    match_make_void(play->match, fault);
    voiding_finish(play);
}

static bool has_given_up(const struct play *play, int seat) {
    const struct bot_turn *turn = play->lineup[seat].turn;
    return turn && turn->misses >= MAX_MISSES &&
           turn->missed_at == (int64_t)play->match->journal_bytes;
}

/* With no timer and no person to move, nothing else would ever bring the match on. */
static bool waits_for_bots_alone(const struct play *play) {
    const struct game_wait *wait = &play->match->wait;
    return !wait->over && wait->wake_at == GAME_NEVER && !(wait->to_move & ~play->bot_seats);
}

static void note_miss(struct bot_turn *turn, const char *miss) {
    struct play *play = turn->play;
    if (!play->match->game->fault || !waits_for_bots_alone(play) ||
        turn->asked_news != news_count(play))
        return;
    int64_t at = (int64_t)play->match->journal_bytes;
    turn->misses = turn->missed_at == at ? turn->misses + 1 : 1;
    turn->missed_at = at;
    if (turn->misses < MAX_MISSES) {
        ask_in(turn, 0);
        return;
    }
    for (int seat = 0; seat < play->lineup_count; seat++)
        if ((play->match->wait.to_move & AUDIENCE_OF(seat)) && !has_given_up(play, seat))
            return;
    char fault[GAME_FAULT_SIZE];
    snprintf(fault, sizeof fault, "the match waits for the bot in seat %d, which %s", turn->seat,
             miss);
    void_match(play, fault);
}

static void note_refusal(struct bot_turn *turn, const struct refusal *why) {
    char miss[128];
    snprintf(miss, sizeof miss, "is refused \"%.40s\" with \"%s\"",
             turn->play->match->game->moves[turn->move.type].name, why->code);
    note_miss(turn, miss);
}

static void make_move(struct task *task) {
    struct bot_turn *turn = CONTAINER_OF(task, struct bot_turn, next);
    struct play *play = turn->play;
    struct refusal why;
    if (play->suspended)
        return;
    enum outcome outcome = moves_make(play, turn->seat, &turn->move, 0, &why);
    if (outcome == OUTCOME_BLOCKED)
        turn->asked_news = -1;
    else if (outcome == OUTCOME_REFUSED)
        note_refusal(turn, &why);
    channel_mark(play->channel, CHANGE_BOTS);
}

static void think(struct job *base, const atomic_bool *stopping) {
    struct bot_job *job = CONTAINER_OF(base, struct bot_job, job);
    struct budget budget = {BOT_BUDGET_MS * BUDGET_UNITS_A_MS, stopping};
    json_t *view = game_read_view(job->game, &job->view, &budget);
    job->moved =
        job->game->bot(job->game, view, job->seat, job->level, &job->rng, &budget, &job->choice);
    json_decref(view);
}

static void free_job(struct bot_job *job) {
    buffer_free(&job->view);
    free(job);
}

static void take_choice(struct bot_turn *turn, const struct bot_job *job) {
    struct play *play = turn->play;
    turn->job = NULL;
    turn->retry_ms = 0;
    turn->move = job->choice.move;
    /* A stop cuts a job's budget short, which is no fault of the bot's. */
    if (!play_is_on(play) || play->hub->stopping)
        return;
    if (job->choice.fault[0]) {
        void_match(play, job->choice.fault);
    } else if (job->moved) {
        /* It has paused once already if it missed. */
        bool is_retry = turn->missed_at == (int64_t)play->match->journal_bytes;
        scheduler_set(&play->hub->scheduler, &turn->next, &play->channel->payer,
                      turn->asked_ms + (is_retry ? 0 : job->choice.think_ms), make_move);
        turn->next.is_slow = pacing_is_slow(play->hub, play->match->game);
    } else {
        note_miss(turn, "has no move");
        channel_mark(play->channel, CHANGE_BOTS);
    }
}

static void finish_thinking(struct job *base, bool ran) {
    struct bot_job *job = CONTAINER_OF(base, struct bot_job, job);
    struct bot_turn *turn = job->turn;
    if (turn) {
        hub_read_clock(turn->play->hub);
        if (ran)
            take_choice(turn, job);
        else
            ask_when_less_busy(turn);
    }
    free_job(job);
}

/* The seats of the bots whose move the game waits for. */
static audience wanted_seats(const struct play *play) {
    /* With nobody there to see it, a bot would only finish someone's board behind their back. */
    if (!play->bot_seats || !play_is_on(play) || play->suspended || play->deal ||
        !play->channel->listeners || !play->match->game->bot)
        return 0;
    return play->bot_seats & play->match->wait.to_move;
}

static struct bot_job *create_job(struct bot_turn *turn) {
    const struct play *play = turn->play;
    struct bot_job *job = alloc_zeroed(1, sizeof *job);
    *job = (struct bot_job){.job = {think, finish_thinking},
                            .turn = turn,
                            .game = play->match->game,
                            .seat = turn->seat,
                            .level = play->lineup[turn->seat].level};
    rng_split(&play->hub->rng, &job->rng);
    match_write_bot_view(play->match, turn->seat, play_clock_ms(play), &job->view);
    return job;
}

static void ask(struct task *task) {
    struct bot_turn *turn = CONTAINER_OF(task, struct bot_turn, next);
    struct play *play = turn->play;
    struct hub *hub = play->hub;
    if (!(wanted_seats(play) & AUDIENCE_OF(turn->seat)))
        return;
    int64_t wait_ms = allowances_storage_wait_ms(hub, play->channel->payer);
    if (wait_ms > 0) {
        ask_in(turn, wait_ms);
        return;
    }
    struct bot_job *job = create_job(turn);
    turn->job = job;
    turn->asked_news = news_count(play);
    turn->asked_ms = hub->now_ms;
    enum job_lane lane = job->game->quick_bots ? JOB_QUICK_BOT : JOB_BOT;
    if (!hub->ports.jobs.submit(hub->ports.jobs.self, lane, play->channel->payer, &job->job)) {
        free_job(job);
        ask_when_less_busy(turn);
    }
}

static void prompt(struct play *play, int seat) {
    struct bot_turn *turn = play->lineup[seat].turn;
    if (!turn) {
        turn = play->lineup[seat].turn = alloc_zeroed(1, sizeof *turn);
        *turn = (struct bot_turn){.play = play, .seat = seat, .asked_news = -1};
    }
    if (!turn->job && !task_is_set(&turn->next) && turn->asked_news != news_count(play))
        ask_in(turn, 0);
}

void bots_settle(struct play *play) {
    audience playing = play_is_on(play) ? play->bot_seats : 0, wanted = wanted_seats(play);
    for (int seat = 0; seat < play->lineup_count; seat++) {
        if (wanted & AUDIENCE_OF(seat))
            prompt(play, seat);
        else if (play->lineup[seat].turn && !(playing & AUDIENCE_OF(seat)))
            stop(&play->lineup[seat]);
    }
}
