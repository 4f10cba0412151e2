#include "rooms/play/stakes.h"

struct tally {
    int staked, present, staked_present, left;
};

static struct tally count_all_but(const struct play *play, int own_seat) {
    struct tally tally = {0};
    for (int seat = 0; seat < play->lineup_count; seat++) {
        const struct entrant *entrant = &play->lineup[seat];
        if (seat == own_seat)
            continue;
        tally.staked += !entrant->unstaked;
        tally.present += !entrant->left;
        tally.staked_present += !entrant->unstaked && !entrant->left;
        tally.left += entrant->left;
    }
    return tally;
}

/* Else a spare account could be brought back, or not, once the outcome is known. */
void stakes_note_arrival(struct play *play, int seat) {
    if (!play->lineup[seat].never_came || play->match->wait.finished ||
        count_all_but(play, seat).left)
        return;
    play->lineup[seat].never_came = false;
    channel_mark(play->channel, CHANGE_UNSAVED);
}

void stakes_note_move(struct play *play, int seat) {
    struct entrant *entrant = &play->lineup[seat];
    if (!entrant->unstaked || (play->bot_seats & AUDIENCE_OF(seat)) ||
        (entrant->never_came && play->match->wait.finished))
        return;
    entrant->unstaked = false;
    channel_mark(play->channel, CHANGE_UNSAVED);
}

/* Once a rival has a stake, those who have none do not count. */
bool stakes_have_all_left_but(const struct play *play, int own_seat) {
    struct tally rivals = count_all_but(play, own_seat);
    return play->rated && !play->match->terms.bots_cover &&
           !(rivals.staked ? rivals.staked_present : rivals.present);
}

/* Where a bot covers, whoever left may yet come back. */
void stakes_drop_if_void(struct play *play) {
    struct tally all = count_all_but(play, NO_SEAT);
    if (!play_is_on(play) || !play->rated || play->match->terms.bots_cover ||
        all.staked + all.present - all.staked_present > 1)
        return;
    play->rated = false;
    channel_mark(play->channel, CHANGE_ALL | CHANGE_UNSAVED);
}

/* Against a lone challenger who walked out, and in a game where their turn never came. */
bool stakes_grant_wins(const struct play *play, int seat) {
    const struct entrant *entrant = &play->lineup[seat];
    struct tally all = count_all_but(play, NO_SEAT);
    return entrant->unstaked && !entrant->never_came && !entrant->left && all.staked > 0 &&
           (play->match->terms.bots_cover || (all.staked == 1 && all.staked_present == 0));
}

bool stakes_are_contested(const struct play *play) {
    int contenders = 0;
    for (int seat = 0; seat < play->lineup_count; seat++)
        contenders += !play->lineup[seat].unstaked || stakes_grant_wins(play, seat);
    return play->rated && contenders > 1;
}

/* What can be played alone, such as co-op, is rated under no options. */
static bool has_rated_form(const struct match *match) {
    for (const struct leaderboard *board = match->game->boards; board && board->id; board++)
        if (board->kind == BOARD_RATINGS)
            return match->terms.min_seats > 1;
    return false;
}

const char *stakes_why_unrated(const struct play *play) {
    if (play->lineup_count < 2)
        return NULL;
    if (play->table_code)
        return "event";
    if (!play->match->terms.ratings)
        return has_rated_form(play->match) ? "custom_options" : "no_ratings";
    /* Only a match that began rated has seats with no stake. */
    if (count_all_but(play, NO_SEAT).staked < play->lineup_count)
        return "too_few";
    for (int seat = 0; seat < play->lineup_count; seat++)
        if (play->lineup[seat].player->program)
            return "program";
    for (int seat = 0; seat < play->lineup_count; seat++)
        if (play->lineup[seat].is_bot)
            return "bot";
    /* Who may have signed up since. */
    return "guest";
}
