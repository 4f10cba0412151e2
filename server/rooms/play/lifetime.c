#include "rooms/play/lifetime.h"

#include "base/alloc.h"
#include "base/json_read.h"
#include "rooms/play/abandonment.h"
#include "rooms/play/bots.h"
#include "rooms/play/look_ahead.h"

#include <assert.h>
#include <stdlib.h>

static struct match *create_undealt(struct hub *hub, const struct game_choice *choice, int seats,
                                    int first) {
    struct match_setup setup = {.game = choice->game,
                                .rules = choice->game->rules,
                                .seats = seats,
                                .first = first,
                                .options = choice->options};
    rng_fill(&hub->rng, setup.seed, sizeof setup.seed);
    struct match *match = match_create(&setup, &hub->step);
    assert(match);
    return match;
}

struct deal_request lifetime_opening_request(struct hub *hub, const struct game_choice *choice,
                                             int seats) {
    if (!choice->game->deal_request)
        return (struct deal_request){0};
    struct match *trial = create_undealt(hub, choice, seats, 0);
    struct deal_request request = choice->game->deal_request(trial->state, NULL);
    match_destroy(trial);
    return request;
}

/* Leaves the setup row and the deal's row together in the hub's step. */
static bool apply_opening_deal(struct hub *hub, struct match *match, const json_t *deal,
                               struct refusal *why) {
    struct match_step dealt = {0};
    bool applied =
        match_apply(match, &(struct game_input){.kind = INPUT_DEAL, .seat = NO_SEAT, .body = deal},
                    &dealt, why);
    buffer_append(&hub->step.rows, dealt.rows.data, dealt.rows.length);
    match_step_free(&dealt);
    return applied;
}

struct match *lifetime_create(struct hub *hub, const struct game_choice *choice, int seats,
                              int first, const json_t *deal, struct refusal *why) {
    struct match *match = create_undealt(hub, choice, seats, first);
    if (!deal || apply_opening_deal(hub, match, deal, why))
        return match;
    match_destroy(match);
    return NULL;
}

void lifetime_install(struct play *play, struct match *match, const json_t *deal) {
    struct hub *hub = play->hub;
    play->match = match;
    play->clock_origin_ms = hub->now_ms;
    play->started_at = hub_unix_ms(hub);
    id_generate(&hub->rng, play->match_id);
    /* One that is over at once can only be told in a snapshot. */
    if (match->wait.over)
        FOR_EACH_LISTENER(listener, play->channel)
            channel_owe_snapshot(play->channel, listener);
    if (match->terms.daily)
        text_copy(play->date, sizeof play->date, json_text_at(deal, "date"));
}

struct entrant *lifetime_enter(struct play *play, int seat, struct identity *player) {
    if (seat >= play->lineup_count)
        play->lineup = alloc_resized(play->lineup, (size_t)seat + 1, sizeof *play->lineup);
    while (play->lineup_count <= seat)
        play->lineup[play->lineup_count++] = (struct entrant){.player = identity_of_nobody()};
    struct entrant *entrant = &play->lineup[seat];
    identity_assign(&entrant->player, player);
    *entrant =
        (struct entrant){.player = entrant->player, .turn = entrant->turn, .level = BOT_NORMAL};
    return entrant;
}

static void forget(struct play *play) {
    play->bot_seats = 0;
    bots_settle(play);
    scheduler_cancel(&play->hub->scheduler, &play->wake);
    timers_cancel(&play->hub->timers, &play->await_deadline);
    look_ahead_drop(play);
    match_destroy(play->match);
    for (int seat = 0; seat < play->lineup_count; seat++)
        identity_release(play->lineup[seat].player);
    free(play->lineup);
    free(play->over);
    *play = (struct play){.hub = play->hub,
                          .channel = play->channel,
                          .deal = play->deal,
                          .table_code = play->table_code};
}

void lifetime_replace(struct play *play) {
    abandonment_count(play, false);
    forget(play);
}

void lifetime_discard(struct play *play) {
    abandonment_count(play, true);
    forget(play);
}
