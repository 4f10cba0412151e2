#include "rooms/play/look_ahead.h"

#include "base/alloc.h"

#include <stdlib.h>

#define ALL_SEATS (AUDIENCE_OF(GAME_MAX_SEATS) - 1)

enum { UNITS_AN_OUTLOOK = BUDGET_UNITS_A_MS, UNITS_AT_ONCE = BUDGET_UNITS_A_MS / 2 };

struct look_ahead {
    struct play *play;
    const struct game_look_ahead *game;
    struct task rest; /* For the outlooks that one step had no time for, as when a race begins. */
    struct game_outlook *outlooks[GAME_MAX_SEATS]; /* Each under the first seat that shares it. */
};

static int first_seat(audience seats) {
    return __builtin_ctzll(seats);
}

static bool asks_from(const struct listener *listener, audience seats) {
    return listener->looks_ahead && (listener->hears & seats);
}

static audience asking_seats(const struct play *play) {
    audience seats = 0;
    FOR_EACH_LISTENER(listener, play->channel)
        if (listener->looks_ahead)
            seats |= listener->hears;
    return seats & ALL_SEATS;
}

/* Sends the news to those who have the rest of the outlook, or to those who do not. */
static void send_news(struct play *play, struct game_outlook *outlook, audience seats,
                      bool has_outlook) {
    struct outbox *outbox = &play->hub->outbox;
    play->look_ahead->game->write_news(outlook, outbox_begin(outbox, "ahead"));
    outbox_end(outbox);
    FOR_EACH_LISTENER(listener, play->channel)
        if (asks_from(listener, seats) && listener->has_outlook == has_outlook)
            outbox_to(outbox, listener->socket);
}

static void set_has_outlook(struct play *play, audience seats, bool has_outlook) {
    FOR_EACH_LISTENER(listener, play->channel)
        if (asks_from(listener, seats))
            listener->has_outlook = has_outlook;
}

static bool anyone_lacks_outlook(const struct play *play, audience seats) {
    FOR_EACH_LISTENER(listener, play->channel)
        if (asks_from(listener, seats) && !listener->has_outlook)
            return true;
    return false;
}

/* Returns the units that it took. */
static int64_t serve_sharers(struct play *play, audience seats) {
    const struct game_look_ahead *game = play->look_ahead->game;
    struct game_outlook **outlook = &play->look_ahead->outlooks[first_seat(seats)];
    struct budget budget = {.units_left = UNITS_AN_OUTLOOK};
    if (!*outlook)
        *outlook = game->create(play->match->state, first_seat(seats));
    if (game->advance(*outlook, &budget))
        send_news(play, *outlook, seats, true);
    if (anyone_lacks_outlook(play, seats)) {
        if (game->recall(*outlook))
            send_news(play, *outlook, seats, false);
        set_has_outlook(play, seats, true);
    }
    return UNITS_AN_OUTLOOK - budget.units_left;
}

static audience sharers_of(const struct play *play, int seat) {
    return play->look_ahead->game->sharers(play->match->state, seat);
}

static void serve_rest(struct task *task) {
    look_ahead_settle(CONTAINER_OF(task, struct look_ahead, rest)->play);
}

static void serve(struct play *play, audience seats) {
    int64_t units = 0;
    while (seats && units < UNITS_AT_ONCE) {
        audience own = AUDIENCE_OF(first_seat(seats)),
                 sharers = sharers_of(play, first_seat(seats));
        if (sharers)
            units += serve_sharers(play, sharers);
        else
            set_has_outlook(play, own, false);
        seats &= ~(own | sharers);
    }
    if (seats)
        hub_set_task(play->hub, &play->look_ahead->rest, &play->channel->payer, 0, serve_rest);
}

static void drop_outlook(struct play *play, int seat) {
    struct game_outlook **outlook = &play->look_ahead->outlooks[seat];
    if (*outlook)
        play->look_ahead->game->destroy(*outlook);
    *outlook = NULL;
}

/* One whose seats are only paused is kept. */
static void drop_unasked_outlooks(struct play *play, audience asking) {
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++) {
        audience sharers = play->look_ahead->outlooks[seat] ? sharers_of(play, seat) : 0;
        if (sharers && !(sharers & asking))
            drop_outlook(play, seat);
    }
}

void look_ahead_drop(struct play *play) {
    struct look_ahead *ahead = play->look_ahead;
    if (!ahead)
        return;
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++)
        drop_outlook(play, seat);
    scheduler_cancel(&play->hub->scheduler, &ahead->rest);
    free(ahead);
    play->look_ahead = NULL;
}

void look_ahead_settle(struct play *play) {
    audience seats = play_is_on(play) && play->match->game->look_ahead ? asking_seats(play) : 0;
    if (!seats) {
        look_ahead_drop(play);
        return;
    }
    if (!play->look_ahead) {
        play->look_ahead = alloc_zeroed(1, sizeof *play->look_ahead);
        play->look_ahead->play = play;
        play->look_ahead->game = play->match->game->look_ahead;
    }
    drop_unasked_outlooks(play, seats);
    serve(play, seats);
}

void look_ahead_follow_step(struct play *play, int by) {
    audience sharers = by == NO_SEAT ? 0 : sharers_of(play, by);
    if (sharers)
        serve(play, sharers & asking_seats(play));
    else
        look_ahead_settle(play);
}
