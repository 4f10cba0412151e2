#include "rooms/bots.h"

#include "base/alloc.h"
#include "rooms/members.h"
#include "rooms/play.h"

#include <stdlib.h>

enum { BOT_BUDGET_MS = 100, FIRST_RETRY_MS = 50, LONGEST_RETRY_MS = 3200 };

struct bot_turn {
    struct member *member;
    uint64_t serial;   /* Of the job that is thinking; else 0. */
    int64_t asked_seq; /* The room's, when it was last asked. */
    int64_t asked_ms;
    int retry_ms; /* Doubles while the workers have no room for it. */
    struct move move;
    struct task next; /* To be asked, or to move. */
};

struct bot_job {
    struct job job;
    struct hub *hub;
    char room_code[ROOM_CODE_SIZE], player_id[ID_SIZE];
    uint64_t serial;
    const struct game *game;
    struct buffer view;
    int seat;
    enum bot_level level;
    struct rng rng;
    bool moved;
    struct bot_move choice;
};

void bots_stop(struct member *member) {
    if (!member->turn)
        return;
    scheduler_cancel(&member->room->hub->scheduler, &member->turn->next);
    free(member->turn);
    member->turn = NULL;
}

static void ask(struct task *task);

static void ask_in(struct bot_turn *turn, int64_t delay_ms) {
    struct room *room = turn->member->room;
    turn->serial = 0;
    turn->asked_seq = -1;
    hub_set_task(room->hub, &turn->next, &room->payer, delay_ms, ask);
}

static void ask_when_less_busy(struct bot_turn *turn) {
    if (turn->retry_ms < LONGEST_RETRY_MS)
        turn->retry_ms = turn->retry_ms ? 2 * turn->retry_ms : FIRST_RETRY_MS;
    ask_in(turn, turn->retry_ms);
}

static void make_move(struct task *task) {
    struct bot_turn *turn = CONTAINER_OF(task, struct bot_turn, next);
    struct room *room = turn->member->room;
    /* A wake may end the match, which frees the turn and perhaps its member. */
    play_catch_up(room);
    if (!room_is_playing(room) || room->suspended)
        return;
    struct move move = turn->move;
    struct refusal why;
    if (play_move(turn->member, &move, NULL, &why) == OUTCOME_BLOCKED)
        turn->asked_seq = -1;
    bots_prompt(room);
}

static void think(struct job *base, const atomic_bool *stopping) {
    struct bot_job *job = CONTAINER_OF(base, struct bot_job, job);
    struct budget budget = {BOT_BUDGET_MS * BUDGET_UNITS_A_MS, stopping};
    json_t *view = game_read_view(job->game, &job->view, &budget);
    job->moved = job->game->bot(view, job->seat, job->level, &job->rng, &budget, &job->choice);
    json_decref(view);
}

static void free_job(struct bot_job *job) {
    buffer_free(&job->view);
    free(job);
}

static void take_choice(struct bot_turn *turn, const struct bot_job *job) {
    struct room *room = turn->member->room;
    turn->serial = 0;
    turn->retry_ms = 0;
    turn->move = job->choice.move;
    if (job->moved)
        scheduler_set(&room->hub->scheduler, &turn->next, &room->payer,
                      turn->asked_ms + job->choice.think_ms, make_move);
    else
        bots_prompt(room);
}

static void finish_thinking(struct job *base, bool ran) {
    struct bot_job *job = CONTAINER_OF(base, struct bot_job, job);
    struct hub *hub = job->hub;
    struct room *room = hub->stopping ? NULL : room_find(hub, job->room_code);
    struct member *member = room ? members_find(room, job->player_id) : NULL;
    struct bot_turn *turn = member ? member->turn : NULL;
    if (turn && turn->serial == job->serial) {
        hub_read_clock(hub);
        if (ran)
            take_choice(turn, job);
        else
            ask_when_less_busy(turn);
    }
    free_job(job);
}

/* The seats of the bots whose move the game waits for. */
static audience wanted_seats(const struct room *room) {
    /* With nobody there to see it, a bot would only finish someone's board behind their back. */
    if (!room->bot_seats || !room_is_playing(room) || room->suspended || room->deal ||
        room->online_count == 0 || !room->match->game->bot)
        return 0;
    return room->bot_seats & room->match->wait.to_move;
}

static bool is_wanted(const struct member *member, audience wanted) {
    return member->in_match && !member_is_person(member) && (wanted & AUDIENCE_OF(member->seat));
}

static struct bot_job *create_job(const struct member *member) {
    struct room *room = member->room;
    struct hub *hub = room->hub;
    struct bot_job *job = alloc_zeroed(1, sizeof *job);
    job->job = (struct job){.run = think, .done = finish_thinking};
    job->hub = hub;
    job->serial = ++hub->last_serial;
    job->game = room->match->game;
    job->seat = member->seat;
    job->level = member->level;
    memcpy(job->room_code, room->code, sizeof room->code);
    memcpy(job->player_id, member->player->id, sizeof job->player_id);
    rng_split(&hub->rng, &job->rng);
    match_write_view(room->match, member->seat, play_clock_ms(room), NULL, &job->view);

    return job;
}

static void ask(struct task *task) {
    struct bot_turn *turn = CONTAINER_OF(task, struct bot_turn, next);
    struct room *room = turn->member->room;
    struct hub *hub = room->hub;
    if (!is_wanted(turn->member, wanted_seats(room)))
        return;
    int64_t wait_ms = allowances_storage_wait_ms(hub, room->payer);
    if (wait_ms > 0) {
        ask_in(turn, wait_ms);
        return;
    }
    struct bot_job *job = create_job(turn->member);
    turn->serial = job->serial;
    turn->asked_seq = room->seq;
    turn->asked_ms = hub->now_ms;
    enum job_lane lane = job->game->quick_bots ? JOB_QUICK_BOT : JOB_BOT;
    if (!hub->ports.jobs.submit(hub->ports.jobs.self, lane, room->payer, &job->job)) {
        free_job(job);
        ask_when_less_busy(turn);
    }
}

static bool may_be_asked(const struct member *member) {
    const struct bot_turn *turn = member->turn;
    return !turn ||
           (!turn->serial && !task_is_set(&turn->next) && turn->asked_seq != member->room->seq);
}

void bots_prompt(struct room *room) {
    audience wanted = wanted_seats(room);
    if (!wanted)
        return;
    FOR_EACH_MEMBER(member, room) {
        if (!is_wanted(member, wanted) || !may_be_asked(member))
            continue;
        if (!member->turn) {
            member->turn = alloc_zeroed(1, sizeof *member->turn);
            member->turn->member = member;
        }
        ask_in(member->turn, 0);
    }
}
