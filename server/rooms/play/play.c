#include "rooms/play/play.h"

#include "base/alloc.h"
#include "base/json_write.h"
#include "rooms/common/allowances.h"
#include "rooms/common/pacing.h"
#include "rooms/common/storage.h"
#include "rooms/play/look_ahead.h"
#include "rooms/play/results.h"
#include "rooms/play/stakes.h"
#include "rooms/play/voiding.h"

match_ms play_clock_ms(const struct play *play) {
    return play->suspended ? play->match->reached : play->hub->now_ms - play->clock_origin_ms;
}

static void wake_up(struct task *task) {
    play_catch_up(CONTAINER_OF(task, struct play, wake));
}

static void announce_events(struct channel *channel, const struct game_events *events, int by) {
    channel->seq += events->count > 0;
    for (int i = 0; i < events->count; i++) {
        if (events->list[i].to == AUDIENCE_OF(VIEWER_REPLAY))
            continue;
        struct buffer *out = channel_begin(channel, "diff");
        if (by != NO_SEAT)
            json_write_int(out, "by", by);
        game_events_write(events, i, out);
        channel_send(channel, events->list[i].to);
    }
}

void play_publish_step(struct play *play, int by) {
    struct hub *hub = play->hub;
    const struct match_step *step = &hub->step;
    const struct game_wait *wait = &play->match->wait;
    if (play->match->game->edition)
        pacing_note_step(hub, play->match->game);
    if (play->match->fault) {
        voiding_finish(play);
        return;
    }
    if (step->rows.length) {
        hub->ports.store.append(hub->ports.store.self, play->match_id, step->rows.data,
                                step->rows.length);
        outbox_weigh(&hub->outbox, (int64_t)step->rows.length * STORED_BYTE_WEIGHT);
        allowances_charge_stored(hub, step->rows.length);
    }
    announce_events(play->channel, &step->events, by);
    if (play->look_ahead)
        look_ahead_follow_step(play, by);
    /* From the origin, not from now, so that a late tick does not delay the next. */
    if (wait->over || wait->wake_at == GAME_NEVER || play->suspended) {
        scheduler_cancel(&hub->scheduler, &play->wake);
    } else {
        scheduler_set(&hub->scheduler, &play->wake, &play->channel->payer,
                      play->clock_origin_ms + wait->wake_at, wake_up);
        play->wake.is_slow = pacing_is_slow(hub, play->match->game);
    }
    /* A table reports a finish at once. */
    if (play->table_code && wait->finished != play->finished_seats) {
        play->finished_seats = wait->finished;
        channel_mark(play->channel, CHANGE_STATE);
    }
    if (wait->over)
        results_finish(play);
    else if (play_waits_without_limit(play))
        channel_mark(play->channel, CHANGE_STATE);
    else if (play->bot_seats)
        channel_mark(play->channel, CHANGE_BOTS);
}

/* A script's wakes may be slow and many. Catching up on them in one go would hold up the loop, and
 * leave more to catch up on next time; so the match's clock loses that time instead. */
static void drop_arrears(struct play *play) {
    const struct match *match = play->match;
    if (match->game->fault && match_wake_is_due(match, play_clock_ms(play)))
        play->clock_origin_ms = play->hub->now_ms - match->reached;
}

void play_catch_up(struct play *play) {
    while (play->match && !play->suspended && match_wake_is_due(play->match, play_clock_ms(play))) {
        play->missed_twice |= play->missed & play->match->wait.to_move;
        play->missed |= play->match->wait.to_move;
        match_wake(play->match, &play->hub->step);
        drop_arrears(play);
        play_publish_step(play, NO_SEAT);
    }
}

match_ms play_skip_to_wake(struct play *play) {
    match_ms left_ms = play->match->wait.wake_at - play_clock_ms(play);
    match_ms skipped_ms = left_ms > 0 ? left_ms : 0;
    play->clock_origin_ms -= skipped_ms;
    play_catch_up(play);
    return skipped_ms;
}

static bool apply_now(struct play *play, struct game_input input, struct refusal *why) {
    play_catch_up(play);
    if (!play_is_on(play))
        return refuse(why, "not_playing", "type", "no match is in play");
    input.at = play_clock_ms(play);
    if (!match_apply(play->match, &input, &play->hub->step, why)) {
        if (play->match->game->edition)
            pacing_note_step(play->hub, play->match->game);
        if (play->match->fault)
            voiding_finish(play);
        return false;
    }
    if (input.kind == INPUT_MOVE) {
        play->hub->moves++;
        play->missed &= ~AUDIENCE_OF(input.seat);
        play->missed_twice &= play->missed;
    }
    if (play->rated && input.kind == INPUT_MOVE)
        stakes_note_move(play, input.seat);
    play_publish_step(play, input.kind == INPUT_MOVE ? input.seat : NO_SEAT);
    return true;
}

bool play_input(struct play *play, struct game_input input, struct refusal *why) {
    play_resume(play);
    return apply_now(play, input, why);
}

void play_suspend(struct play *play) {
    play_catch_up(play);
    if (!play_is_on(play) || play->suspended || play->unattended_origin_ms)
        return;
    match_mark_time(play->match, play_clock_ms(play), &play->hub->step);
    play->suspended = true;
    play_publish_step(play, NO_SEAT);
}

static void apply_resume(struct play *play) {
    struct refusal why;
    apply_now(play, (struct game_input){.kind = INPUT_RESUME, .seat = NO_SEAT}, &why);
}

static void start_clock(struct play *play) {
    play->suspended = false;
    play->clock_origin_ms = play->hub->now_ms - play->match->reached;
    apply_resume(play);
}

static void stop_awaiting(struct play *play) {
    timers_cancel(&play->hub->timers, &play->await_deadline);
    play->awaited = 0;
    channel_mark(play->channel, CHANGE_PRESENCE);
    if (play_is_on(play))
        start_clock(play);
}

static void give_up_awaiting(struct timer *timer) {
    stop_awaiting(CONTAINER_OF(timer, struct play, await_deadline));
}

void play_resume(struct play *play) {
    if (!play->suspended || !play_is_on(play) || play->awaited)
        return;
    if (!play->match->terms.real_time || play->lineup_count == 1) {
        start_clock(play);
        return;
    }
    /* With the clock still stopped, so that those who are back see a countdown, and do not steer.
     */
    apply_resume(play);
    play->awaited = play->match->wait.to_move;
    hub_set_timer(play->hub, &play->await_deadline, RECONNECT_MS, give_up_awaiting);
    channel_mark(play->channel, CHANGE_PRESENCE);
}

/* With a wake to come, catching up on a week's absence could take long. */
static bool can_run_unattended(const struct play *play) {
    return play_is_on(play) && !play->suspended && play->match->touched &&
           play->match->terms.max_seats == 1 && play->match->wait.wake_at == GAME_NEVER;
}

void play_note_absences(struct play *play, audience away) {
    if (play->awaited && !(play_is_on(play) && (play->awaited & away)))
        stop_awaiting(play);
    play->awaited &= away;

    bool unattended = away && can_run_unattended(play);
    if (unattended == (play->unattended_origin_ms != 0))
        return;
    play->unattended_origin_ms = unattended ? hub_unix_ms(play->hub) - play_clock_ms(play) : 0;
    channel_mark(play->channel, CHANGE_UNSAVED);
}
