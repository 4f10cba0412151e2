/* Everyone whom a room has admitted, with their points, mutes and removals: one bounded table,
 * which is also the line for seats. These functions tell nobody.
 */
#ifndef ROOMS_PEOPLE_H
#define ROOMS_PEOPLE_H

#include "rooms/room/room.h"

/* More than can be members, muted and removed at once, so there is always someone to forget. */
enum { ROOM_MAX_PEOPLE = 3072, ROOM_MAX_MUTED = 256, ROOM_MAX_REMOVED = 256 };

struct person *people_find(const struct room *room, const char *player_id);
/* Puts a new person last in line. A full table first forgets someone who has gone: the earliest
 * with no points, or else the earliest. */
struct person *people_add(struct room *room, struct identity *player);
/* Quicker, for filling a table that is not full: puts them first. */
struct person *people_add_first(struct room *room, struct identity *player);
/* For one who is no member. */
void people_remove(struct person *person);

/* Takes up a player's present name, and numbers it if it is a twin. A muted person keeps theirs. */
void people_identify(struct person *person, struct identity *player);
/* Just that identity, here and in the match. */
void people_assign(struct person *person, struct identity *player);
/* If the title is their name, it goes with their account, and follows that name while they own the
 * room. */
void people_offer_title(struct person *person);

/* Past their bounds, both let someone off: if they can, one who was dealt with `for_now`. What is
 * only for now displaces nothing that lasts, and is then not done: they return false. */
bool people_mute(struct person *person, bool for_now);
bool people_bar(struct person *person, bool for_now);

void people_send_to_back(struct person *person);
/* Everyone who has had a seat in the match, in their present order. */
void people_send_players_to_back(struct room *room);

/* Writes id, name, guest and twin into an open object. */
void people_write_fields(const struct person *person, struct buffer *out);

#endif
