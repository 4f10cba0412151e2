/* A hub with fake time, workers, storage and sockets, and people who check all that they are sent.
 */
#ifndef TESTS_SUPPORT_WORLD_H
#define TESTS_SUPPORT_WORLD_H

#include "games/game.h"
#include "rooms/hub.h"
#include "support/fake_store.h"

enum { WORLD_PEOPLE = 6, WORLD_MAX_JOBS = 12, SEAT_HOLD_S = 60, ROOM_LINGER_S = 120 };

struct person {
    struct world *world;
    const char *address;
    struct client *client; /* NULL while not connected. */
    socket_id socket;
    int close_code; /* The hub has asked for a close. */
    char token[TOKEN_SIZE], id[ID_SIZE], room_code[ID_SIZE];

    int64_t sent, answered;
    uint64_t leaving;                 /* A bit for each unanswered `leave`, by its id. */
    char joining[64][ROOM_CODE_SIZE]; /* The room of each unanswered `join`, by its id. */
    json_t *last_answer;
    bool sends_raw_text;
    /* What the messages on this socket add up to. */
    json_t *room, *state, *chat;
    int seat;
    int64_t seq;
    int voids; /* The `void` messages that they have had, on any socket. */
};

struct world {
    struct rng rng;
    struct hub *hub;
    struct fake_store store;
    struct job *jobs[WORLD_MAX_JOBS];
    int job_count;
    int64_t now_ms, next_turn_ms, fine_ns;
    socket_id last_socket;
    struct person people[WORLD_PEOPLE];
    int commits, crash_at_commit;
    /* From the next start on. */
    bool rate_limits;
    int seat_hold_s, room_linger_s, max_rooms;
    /* By room and player, the most points that anyone was shown; and the ids that were deleted. */
    json_t *points, *deleted;
    int people_audited;
};

struct world *world_create(uint64_t seed);
void world_destroy(struct world *world);

void world_turn(struct world *world);
/* False if there was nothing to commit. */
bool world_commit(struct world *world);
void world_finish_job(struct world *world, int index);
/* Turns, commits and works, with no time passing, until nothing is left to do. */
void world_settle(struct world *world);
void world_wait(struct world *world, int64_t duration_ms);
int64_t world_unix_ms(const struct world *world);
/* kill -9 and a start, after which nobody is connected. */
void world_restart(struct world *world, int64_t downtime_ms);
/* kill -9 and a start. Checks that the store holds all that anyone was shown; then everyone who
 * was in a room goes back, and must find their admission, points, mutes, chat and owner. */
void world_crash(struct world *world);

/* person.c */
void person_connect(struct person *person);
void person_disconnect(struct person *person);
/* Takes the message, and gives it the next id. */
void person_send(struct person *person, json_t *message);
void person_send_text(struct person *person, const char *text, size_t length);
/* Finds out whether that text left the room, and matches up answers again. */
void person_end_raw_text(struct person *person);
void person_receive(struct person *person, const char *text, size_t length);
const struct game *person_game(const struct person *person);
void person_assert_view_is_stored(const struct person *person);
/* Sends one message, settles, and gives the code of its error, or "" for ok. Apostrophes
 * stand for quotes. */
const char *person_say(struct person *person, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
const char *person_rejoin(struct person *person, const char *code);
/* What `viewer` was last told of that player; NULL if they are not listed. */
json_t *person_entry(const struct person *viewer, const char *id);
void person_assert_room_is_kept(struct person *person, const json_t *room, const json_t *chat);

#endif
