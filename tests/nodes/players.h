/* People at three co-op tables of a fleet, who flag cells and clear boards through any failure, as
 * pages do, and one who wanders among the tables. They note all that they are shown. */
#ifndef TESTS_NODES_PLAYERS_H
#define TESTS_NODES_PLAYERS_H

#include "nodes/fleet.h"

enum { TABLES = 3, PLAYERS = 3 * TABLES + 1 };

struct sim_player {
    struct fleet_socket *socket;
    int table; /* -1 for the wanderer. */
    char token[TOKEN_SIZE], id[ID_SIZE];
    int64_t last_id, waiting_since_ms;
    json_t *unanswered;         /* Messages, by id. */
    bool is_greeted, is_seated; /* On this socket. */
    json_t *room;               /* As last shown. */
    bool is_over;
    uint64_t flags;            /* Of that room's match, as shown. */
    uint64_t flags_when_asked; /* What anyone had seen of the match when they last asked to join. */
    char match_when_asked[ID_SIZE];
};

struct players {
    struct fleet *fleet;
    struct sim_player people[PLAYERS];
    struct sim_table {
        char code[ROOM_CODE_SIZE], match[ID_SIZE];
        int64_t pauses_until_ms;
    } tables[TABLES];
    /* By match: {"room", "flags", "over"}, for all that anyone was shown. */
    json_t *matches;
    bool only_look; /* They come back, and change nothing. */
    int confirmed;
};

void players_open(struct players *players, struct fleet *fleet);
void players_close(struct players *players);
/* A tick of the fleet, with whatever they do in it. */
void players_tick(struct players *players);
/* Everyone goes, until `until_ms`. */
void players_pause(struct players *players, int table, int64_t until_ms);
/* Once all is calm: each match that anyone saw is in every node's store, or is still to be played
 * in its room, and in either case with every flag. Returns how many with flags had ended. */
int players_assert_nothing_lost(struct players *players);

#endif
