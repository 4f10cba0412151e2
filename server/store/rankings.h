/* The lists behind leaderboards: one entry a player, and tallies that give any entry's rank in a
 * time that does not grow with the list.
 */
#ifndef STORE_RANKINGS_H
#define STORE_RANKINGS_H

#include "base/calendar.h"
#include "store/db.h"

/* The shape of the table `tallies`. */
enum { RANKINGS_LEVELS = 5, RANKINGS_BITS_A_LEVEL = 6 };

struct ranking_entry {
    const char *board, *player, *match;
    int64_t score, at;
    const char *date; /* Of a daily board, which has a list for each; else NULL or "". */
    bool is_rating;   /* It replaces the player's entry even if it is worse. */
};

/* Not negative, and lower is better. */
int64_t rankings_record_key(const char *board, int64_t score);

/* Enters it in each of its lists, but for a day's that is over at `now`, unless the player is
 * banned. */
void rankings_enter(struct db *db, const struct ranking_entry *entry, int64_t now);
/* The same for one list. */
void rankings_enter_list(struct db *db, int64_t list, const struct ranking_entry *entry);
void rankings_remove(struct db *db, int64_t list, const char *player);

/* 0 if nobody is on it yet. */
int64_t rankings_find_list(struct db *db, const char *board, struct span span);
/* The list that stands for a board: that of `date` if it is one, else that of all time. */
int64_t rankings_main_list(struct db *db, const char *board, const char *date);
int64_t rankings_total(struct db *db, int64_t list);
int64_t rankings_rank(struct db *db, int64_t list, int64_t sort_key);
/* Sets "rank" and "total" in `out`; both null if the player is not on the list. */
void rankings_describe_place(struct db *db, int64_t list, const char *player, json_t *out);

#endif
