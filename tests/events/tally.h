/* An event's score as its people could keep it on paper, from what they did and were shown. It
 * shares no code with the server's, and fails the test where the two disagree. */
#ifndef TESTS_EVENTS_TALLY_H
#define TESTS_EVENTS_TALLY_H

#include "events/venue.h"

/* What the events so far have put to the test. */
struct tally_counts {
    int rounds, tables, results_seen, results_unseen, without_result, beside_bots;
    int seats, absent, attendance_unsure;
};

struct tally;

/* Adds to `counts`. */
struct tally *tally_create(struct venue *venue, struct tally_counts *counts);
void tally_destroy(struct tally *tally);

/* What the server has confirmed. A reliable player always comes at once, and stays. */
void tally_note_joined(struct tally *tally, const char *player, bool is_reliable);
void tally_note_left(struct tally *tally, const char *player);
void tally_note_removed(struct tally *tally, const char *player, bool removed);
void tally_note_expelled(struct tally *tally, const char *player, bool deleted);
void tally_note_table_ended(struct tally *tally, const char *room);

/* What a player did, or was sent. */
void tally_note_sent_to(struct tally *tally, const char *player, int round, const char *room);
void tally_note_set_out(struct tally *tally, const char *player, const char *room);
void tally_note_seated(struct tally *tally, const char *player, const char *room);
void tally_note_room(struct tally *tally, const json_t *room);
void tally_note_over(struct tally *tally, const char *room, const json_t *over);

/* After each change of the event, given as its route answers: a new round seats just those who are
 * there, once, and no seating or result changes afterwards. */
void tally_follow(struct tally *tally, const json_t *event);
/* Once it is over. */
void tally_check_standings(struct tally *tally, const json_t *event);

#endif
