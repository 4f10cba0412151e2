/* A kept room, which outlasts being empty and stays its owner's while they are gone. The store
 * decides which rooms are kept; hub/kept.c asks it, and keeps it informed.
 */
#ifndef ROOMS_KEEPING_H
#define ROOMS_KEEPING_H

#include "rooms/room/room.h"

/* What the store's row says of it. */
struct kept_listing {
    const struct game *game;
    bool is_private, has_password, contested, attended;
    char title[TEXT_SIZE(TITLE_MAX_CHARACTERS)]; /* Empty for someone's name. */
};

struct keeping {
    struct room *room;
    bool has_rested; /* And nobody has come since. */
    struct kept_listing listed;
    struct timer next_visit;
};

/* Both do nothing if it is so already. */
void keeping_begin(struct room *room);
void keeping_end(struct room *room);

/* The daily board admits nobody else, which would shut the owner out. */
bool keeping_check_game(const struct game_terms *terms, struct refusal *why);

/* Before `player` enters: tells the feed if that brings a kept room alive. */
void keeping_note_arrival(struct room *room, const struct identity *player);
/* Both keep a person's list of rooms true: once they have entered, and when `removed` changes. */
void keeping_note_visit(struct person *person);
void keeping_note_removal(const struct person *person);

/* The rest are for a room with nobody online. */

/* No seat or result waits for the next evening. */
void keeping_clear_seats(struct room *room);
/* Ends the lock, removals and mutes of stand-ins. */
void keeping_lift_measures(struct room *room);
/* For one that wakes on a later day. Only a board that holds nobody up is still there. */
void keeping_end_evening(struct room *room);

#endif
