/* The bounds of events, as docs/limits.md states them. */
#ifndef BASE_EVENT_LIMITS_H
#define BASE_EVENT_LIMITS_H

enum {
    EVENT_CODE_SIZE = 7, /* As a room's, and read in the same way. */
    EVENT_TITLE_CHARACTERS = 60,
    EVENT_MAX_ROUNDS = 20,
    EVENT_MAX_PLAYERS = 1000,
    EVENT_MAX_ARRIVALS = 2000, /* With those who were removed. */
    OPEN_EVENTS_AN_ORGANISER = 10,
    MAX_OPEN_EVENTS = 10000,
    EVENT_IDLE_DAYS = 30 /* After which an open one counts as abandoned. */
};

#endif
