/* Someone who follows an event as its page does, more or less faithfully, and notes what they see.
 */
#ifndef TESTS_EVENTS_ATTENDEE_H
#define TESTS_EVENTS_ATTENDEE_H

#include "events/tally.h"
#include "events/venue.h"

/* How someone behaves at one table. */
enum mood { MOOD_KEEN, MOOD_LATE, MOOD_ABSENT, MOOD_FLAKY, MOOD_IDLE, MOOD_RESTLESS, MOOD_COUNT };

struct attendee {
    struct venue *venue;
    struct venue_socket *socket;
    struct tally *tally;
    const char *event_code;
    bool is_reliable; /* Always keen. */
    bool is_expelled; /* Banned or deleted. */
    char id[ID_SIZE], token[TOKEN_SIZE];

    enum mood mood;
    char table[ROOM_CODE_SIZE];
    int64_t back_at_ms, sets_out_at_ms;
    int unanswered;
    /* What the messages on this socket add up to. */
    json_t *event, *room, *state;
    int seat;
    int voids; /* How many void matches they were told of. */
};

void attendee_free(struct attendee *attendee);
/* Takes in all that has come. */
void attendee_read(struct attendee *attendee);
/* Does at most one thing: connects, goes to their table, moves, drops or wanders off. */
void attendee_act(struct attendee *attendee);

#endif
