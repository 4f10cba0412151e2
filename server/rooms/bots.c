#include "rooms/bots.h"

#include "base/alloc.h"
#include "rooms/members.h"
#include "rooms/play.h"

#include <stdlib.h>

enum { BOT_BUDGET_MS = 100, BUSY_RETRY_MS = 50 };

struct bot_turn {
    struct member *member;
    uint64_t serial;   /* Of the job that is thinking; else 0. */
    int64_t asked_seq; /* The room's, when it was last asked. */
    int64_t asked_ms;
    struct move move;
    struct timer pause;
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
    timers_cancel(&member->room->hub->timers, &member->turn->pause);
    free(member->turn);
    member->turn = NULL;
}

static void make_move(struct timer *timer) {
    struct bot_turn *turn = CONTAINER_OF(timer, struct bot_turn, pause);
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
    json_t *view = json_loadb(job->view.data, job->view.length, 0, NULL);
    job->moved = job->game->bot(view, job->seat, job->level, &job->rng, &budget, &job->choice);
    json_decref(view);
}

static void free_job(struct bot_job *job) {
    buffer_free(&job->view);
    free(job);
}

static void finish_thinking(struct job *base, bool ran) {
    struct bot_job *job = CONTAINER_OF(base, struct bot_job, job);
    struct hub *hub = job->hub;
    struct room *room = ran && !hub->stopping ? room_find(hub, job->room_code) : NULL;
    struct member *member = room ? members_find(room, job->player_id) : NULL;
    struct bot_turn *turn = member ? member->turn : NULL;
    if (turn && turn->serial == job->serial) {
        hub_read_clock(hub);
        turn->serial = 0;
        turn->move = job->choice.move;
        if (job->moved)
            timers_set(&hub->timers, &turn->pause, turn->asked_ms + job->choice.think_ms,
                       make_move);
        else
            bots_prompt(room);
    }
    free_job(job);
}

static void ask_again(struct timer *timer) {
    struct bot_turn *turn = CONTAINER_OF(timer, struct bot_turn, pause);
    turn->asked_seq = -1;
    bots_prompt(turn->member->room);
}

static void ask(struct member *member) {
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

    if (!member->turn)
        member->turn = alloc_zeroed(1, sizeof *member->turn);
    struct bot_turn *turn = member->turn;
    *turn = (struct bot_turn){
        .member = member, .serial = job->serial, .asked_seq = room->seq, .asked_ms = hub->now_ms};
    if (!hub->ports.jobs.submit(hub->ports.jobs.self, JOB_BOT, &job->job)) {
        free_job(job);
        turn->serial = 0;
        hub_set_timer(hub, &turn->pause, BUSY_RETRY_MS, ask_again);
    }
}

static bool may_be_asked(const struct member *member) {
    const struct bot_turn *turn = member->turn;
    return !turn ||
           (!turn->serial && !timer_is_set(&turn->pause) && turn->asked_seq != member->room->seq);
}

void bots_prompt(struct room *room) {
    /* With nobody there to see it, a bot would only finish someone's board behind their back. */
    if (!room->bot_seats || !room_is_playing(room) || room->suspended || room->deal ||
        room->online_count == 0 || !room->match->game->bot)
        return;
    audience wanted = room->bot_seats & room->match->wait.to_move;
    FOR_EACH_MEMBER(member, room)
        if (member->in_match && !member_is_person(member) && (wanted & AUDIENCE_OF(member->seat)) &&
            may_be_asked(member))
            ask(member);
}
