#include "authoring/trial.h"

#include "authoring/informed.h"
#include "authoring/random_setup.h"
#include "base/alloc.h"
#include "games/dropin/callbacks.h"

enum {
    BOTS_EVERY = 400, /* Of so many matches, one has the bots of each level. */
    PLAYOUT_EVERY = 25,
    BOT_MS_A_MATCH = 150,
    OPENING_MOVES = 300, /* After these, a match does what it can to end. */
    ENDLESS_MOVES = 10000,
    ENDLESS_WAKES = 100000,
    AIMLESS_MOVES = 1000, /* Where guesses cannot be expected to end a match. */
    AIMLESS_WAKES = 10000,
    MOST_REFUSALS = 300000, /* A match that needs more guesses is given up. */
    EAGER_WAKES = 16,
    QUICK_GUESSES = 12,
    QUICK_MISSES = 2,
    PATIENT_GUESSES = 600,
    LONGEST_PAUSE_MS = 400
};

/* Each match has a temper of its own: if all were mixed alike, the first resignation, timeout or
 * leaver would end every one of them early. */
struct trial {
    const struct trials *all;
    struct tally *tally;
    struct bout *bout;
    struct rng rng;
    struct visit visit;
    bool has_legal, has_own_bot;
    bool by_legal; /* Rather than by guesses first, which are far quicker. */
    int bot_level; /* Or -1. */
    int64_t bot_units;
    int quick_misses, idle_wakes; /* In a row. */
    bool wants_playout, ended_by_leaver, has_seen_turn;
    int careless_percent, timeout_percent, leave_percent, restart_percent;
    uint32_t weights[DROPIN_MAX_MOVES], total_weight; /* Of the types of move. */
};

void trials_open(struct trials *trials, const struct registry *games, const struct game *game) {
    *trials =
        (struct trials){.games = games, .game = game, .card = json_loads(game->card, 0, NULL)};
    hints_gather(&trials->hints, game->source);
    bool all_few = true;
    for (; game->moves[trials->type_count].name; trials->type_count++) {
        int count = guesses_count(&game->moves[trials->type_count]);
        trials->move_count += count;
        all_few &= count > 0;
    }
    trials->move_count *= all_few;
}

void trials_close(struct trials *trials) {
    json_decref(trials->card);
    hints_free(&trials->hints);
}

static int below(struct trial *trial, int bound) {
    return (int)rng_below(&trial->rng, (uint32_t)bound);
}

static bool happens(struct trial *trial, int percent) {
    return percent > 0 && below(trial, 100) < percent;
}

static void choose_temper(struct trial *trial, uint64_t seed) {
    static const int careless[] = {0, 0, 5, 30}, timeouts[] = {0, 0, 0, 2, 10, 50};
    const struct game *game = trial->all->game;
    trial->has_legal = callback_line(game, CALLBACK_LEGAL);
    trial->has_own_bot = callback_line(game, CALLBACK_BOT);
    int place = (int)((seed + BOTS_EVERY - 1) % BOTS_EVERY);
    bool has_bots = (trial->has_legal || trial->has_own_bot) && place <= BOT_HARD;
    trial->bot_level = has_bots ? place : -1;
    trial->by_legal = trial->has_legal && (has_bots || happens(trial, 25));
    trial->wants_playout = trial->has_legal && !trial->has_own_bot && place % PLAYOUT_EVERY <= 1;
    if (!has_bots) {
        trial->careless_percent = careless[below(trial, COUNT_OF(careless))];
        trial->timeout_percent = timeouts[below(trial, COUNT_OF(timeouts))];
        trial->leave_percent = happens(trial, 15) ? 1 + below(trial, 20) : 0;
        trial->restart_percent = happens(trial, 10) ? 1 + below(trial, 20) : 0;
    }
    for (int type = 0; type < trial->all->type_count; type++) {
        /* A move with no fields, such as resigning, is hardly ever refused. */
        bool is_bare = !game->moves[type].fields[0].name;
        trial->weights[type] = 1U << (is_bare ? 4 * below(trial, 4) : 8 + 2 * below(trial, 3));
        trial->total_weight += trial->weights[type];
    }
}

static int pick_type(struct trial *trial) {
    if (trial->bout->moves > OPENING_MOVES)
        return below(trial, trial->all->type_count);
    uint32_t left = rng_below(&trial->rng, trial->total_weight);
    int type = 0;
    while (left >= trial->weights[type])
        left -= trial->weights[type++];
    return type;
}

/* Takes one of `seats` out of it, at random; -1 if it is empty. */
static int draw_seat(struct trial *trial, audience *seats) {
    if (!*seats)
        return -1;
    audience rest = *seats;
    for (int skipped = below(trial, __builtin_popcountll(rest)); skipped > 0; skipped--)
        rest &= rest - 1;
    int seat = __builtin_ctzll(rest);
    *seats &= ~AUDIENCE_OF(seat);
    return seat;
}

static int pick_seat(struct trial *trial, audience seats) {
    return draw_seat(trial, &seats);
}

static audience seats_to_move(const struct trial *trial) {
    return trial->bout->match->wait.to_move & trial->bout->match->seated;
}

static bool guess(struct trial *trial, int seat, int type, const struct hints *hints) {
    struct move move;
    guesses_make(trial->all->game, type, hints, &trial->rng, &move);
    return bout_move(trial->bout, seat, &move);
}

/* A match in which this keeps failing does without it. */
static bool guess_quickly(struct trial *trial) {
    if (trial->quick_misses >= QUICK_MISSES)
        return false;
    for (int i = 0; i < QUICK_GUESSES && seats_to_move(trial); i++)
        if (guess(trial, pick_seat(trial, seats_to_move(trial)), pick_type(trial),
                  &trial->all->hints)) {
            trial->quick_misses = 0;
            return true;
        }
    trial->quick_misses += trial->has_legal || trial->has_own_bot;
    return false;
}

static bool try_every_move(struct trial *trial, int seat, int type) {
    const struct game *game = trial->all->game;
    int count = guesses_count(&game->moves[type]), first = below(trial, count);
    for (int i = 0; i < count; i++) {
        struct move move;
        guesses_make_nth(game, type, (first + i) % count, &move);
        if (bout_move(trial->bout, seat, &move))
            return true;
        if (strcmp(trial->bout->refusal.code, "not_your_turn") == 0 &&
            !(seats_to_move(trial) & AUDIENCE_OF(seat)))
            break;
    }
    return false;
}

static bool guess_patiently(struct trial *trial, int seat, int type) {
    struct bout *bout = trial->bout;
    struct buffer view = {0};
    match_write_view(bout->match, seat, bout->now, NULL, &view);
    struct hints seen = {0};
    hints_gather(&seen, buffer_text(&view));
    bool hurried = bout_has_timer(bout) || !(seats_to_move(trial) & AUDIENCE_OF(seat));
    bool accepted = false;
    for (int i = 0; i < (hurried ? PATIENT_GUESSES / 10 : PATIENT_GUESSES) && !accepted; i++)
        accepted = guess(trial, seat, type, i % 2 ? &seen : &trial->all->hints);
    hints_free(&seen);
    buffer_free(&view);
    return accepted;
}

static bool find_any_move(struct trial *trial, audience seats) {
    const struct trials *all = trial->all;
    int first = pick_type(trial);
    for (int seat; (seat = draw_seat(trial, &seats)) >= 0;) {
        for (int i = 0; i < all->type_count; i++) {
            int type = (first + i) % all->type_count;
            if (guesses_count(&all->game->moves[type]) ? try_every_move(trial, seat, type)
                                                       : guess_patiently(trial, seat, type))
                return true;
        }
    }
    return false;
}

static bool play_legal(struct trial *trial) {
    audience seats = seats_to_move(trial);
    for (int seat; (seat = draw_seat(trial, &seats)) >= 0;)
        if (informed_play_legal(trial->bout, seat, &trial->rng, &trial->visit))
            return true;
    return false;
}

static bool play_bot(struct trial *trial) {
    enum bot_level level = trial->bot_level < 0 ? BOT_EASY : (enum bot_level)trial->bot_level;
    audience seats = seats_to_move(trial);
    for (int seat; (seat = draw_seat(trial, &seats)) >= 0;) {
        if (informed_play_bot(trial->bout, seat, level, &trial->rng, &trial->bot_units)) {
            trial->tally->of[TALLY_BOT_MOVES]++;
            return true;
        }
    }
    return false;
}

static bool is_bots_turn(const struct trial *trial) {
    if (trial->has_own_bot)
        return trial->bot_level >= 0 || (!trial->has_legal && trial->bout->moves > OPENING_MOVES);
    return trial->bot_level >= 0 && trial->bot_units < BOT_MS_A_MATCH * BUDGET_UNITS_A_MS;
}

static int line_of_last_step(const struct bout *bout) {
    return bout->last_type < 0 ? callback_line(bout->game, CALLBACK_SETUP)
                               : callback_move_line(bout->game, bout->last_type);
}

/* A bot may sit in every seat, so a game that has them must not wait for a move that none makes. */
static void blame_idle_bots(struct bout *bout, enum callback source) {
    bout_blame(bout, callback_line(bout->game, source),
               "the match is stuck: it has no result and no timer runs, but %s for any seat that "
               "is to move",
               source == CALLBACK_BOT ? "bot gives no move" : "legal lists nothing");
}

static bool make_move(struct trial *trial) {
    if (is_bots_turn(trial))
        return play_bot(trial);
    if (!trial->has_legal && !trial->has_own_bot)
        return guess_quickly(trial) || find_any_move(trial, seats_to_move(trial));
    bool by_legal = trial->has_legal && (trial->by_legal || trial->bout->moves > OPENING_MOVES);
    return (!by_legal && guess_quickly(trial)) || (trial->has_legal && play_legal(trial)) ||
           (trial->has_own_bot && play_bot(trial));
}

/* False if the match cannot go on, for all that the check can tell. */
static bool make_progress(struct trial *trial) {
    struct bout *bout = trial->bout;
    /* The longer that timeouts alone have driven it, the less often a move is looked for. */
    bool looks = !bout_has_timer(bout) || below(trial, trial->idle_wakes + 1) < EAGER_WAKES;
    if (looks && make_move(trial)) {
        trial->idle_wakes = 0;
        return true;
    }
    if (bout_has_timer(bout)) {
        trial->idle_wakes++;
        bout_wait_until(bout, bout->match->wait.wake_at);
        return true;
    }
    if ((trial->has_legal || trial->has_own_bot) && seats_to_move(trial))
        blame_idle_bots(bout, trial->has_own_bot ? CALLBACK_BOT : CALLBACK_LEGAL);
    else if (find_any_move(trial, bout->match->seated & ~seats_to_move(trial)))
        return true;
    else if (trial->all->move_count)
        bout_blame(bout, line_of_last_step(bout),
                   "the match is stuck: it has no result and no timer runs, but the rules refuse "
                   "every move of every seat");
    return false;
}

static bool take_step(struct trial *trial) {
    struct bout *bout = trial->bout;
    const struct match *match = bout->match;
    bool is_late = bout->moves > OPENING_MOVES;
    if (bout_has_timer(bout) && happens(trial, is_late ? 5 : trial->timeout_percent)) {
        bout_wait_until(bout, match->wait.wake_at);
    } else if (!match->terms.bots_cover && match->seated && happens(trial, trial->leave_percent)) {
        bout_leave(bout, pick_seat(trial, match->seated));
        trial->leave_percent /= 2;
        trial->ended_by_leaver = !bout_is_in_play(bout);
        trial->tally->of[TALLY_LEAVERS]++;
    } else if (happens(trial, trial->restart_percent)) {
        bout_restart(bout);
        trial->restart_percent /= 4;
        trial->tally->of[TALLY_RESTARTS]++;
    } else if (trial->wants_playout && match->terms.bots && seats_to_move(trial) &&
               happens(trial, 30)) {
        informed_try_playout(bout, pick_seat(trial, seats_to_move(trial)), &trial->rng,
                             trial->tally);
        trial->wants_playout = false;
    } else if (match->seated && happens(trial, trial->careless_percent)) {
        guess(trial, pick_seat(trial, match->seated), pick_type(trial), &trial->all->hints);
    } else {
        bout_wait_until(bout, bout->now + below(trial, LONGEST_PAUSE_MS));
        return !bout_is_in_play(bout) || make_progress(trial);
    }
    return true;
}

/* Chance cannot be expected to solve a puzzle, nor to hit on the one word that ends a game. */
static bool must_end(const struct trial *trial) {
    return trial->bout->seats > 1 &&
           (trial->has_legal || trial->has_own_bot || trial->all->move_count);
}

static bool is_too_long(const struct trial *trial) {
    const struct bout *bout = trial->bout;
    if (!must_end(trial))
        return bout->moves >= AIMLESS_MOVES || bout->wakes >= AIMLESS_WAKES;
    return bout->moves >= ENDLESS_MOVES + 20 * trial->all->move_count ||
           bout->wakes >= ENDLESS_WAKES;
}

static void look_at_first_turn(struct trial *trial) {
    audience seats = seats_to_move(trial);
    if (trial->has_seen_turn || !seats || seats == trial->bout->match->seated)
        return;
    trial->has_seen_turn = true;
    trial->tally->of[TALLY_UNTOLD_TURNS] =
        !bout_shows(trial->bout, __builtin_ctzll(seats), "to_move");
}

static void play_to_end(struct trial *trial) {
    struct bout *bout = trial->bout;
    struct tally *tally = trial->tally;
    bool goes_on = true;
    while (goes_on && bout_is_in_play(bout) && !is_too_long(trial) &&
           bout->refusals < MOST_REFUSALS) {
        look_at_first_turn(trial);
        goes_on = take_step(trial);
        if (bout->last_type >= 0)
            tally->accepted[bout->last_type] = true;
    }
    if (!bout_is_in_play(bout))
        tally->of[TALLY_ENDED] += !trial->ended_by_leaver;
    else if (!goes_on)
        tally->of[TALLY_BLOCKED]++;
    else if (!must_end(trial) || !is_too_long(trial))
        tally->of[TALLY_UNFINISHED]++;
    else
        bout_blame(bout, callback_line(bout->game, CALLBACK_RESULT),
                   "the match never ends: result is still nil after %d moves and %d timeouts. If "
                   "play can go round in circles, end it after some number of turns",
                   bout->moves, bout->wakes);
}

static void count_match(const struct bout *bout, struct tally *tally) {
    tally->of[TALLY_MATCHES] = 1;
    tally->of[TALLY_MOVES] = tally->most_moves = bout->moves;
    tally->of[TALLY_REFUSALS] = bout->refusals;
    tally->of[TALLY_TIMEOUTS] = bout->wakes;
    tally->most_fuel = bout->most_fuel;
    tally->most_fuel_line = bout->most_fuel_line;
    tally->most_match_fuel = bout->match->work;
    tally->most_replay_bytes = bout->replay_bytes;
    tally->seat_counts = UINT64_C(1) << bout->seats;
}

void trial_play(const struct trials *trials, uint64_t seed, struct bout *bout,
                struct tally *tally) {
    struct trial trial = {.all = trials, .tally = tally, .bout = bout};
    *tally = (struct tally){0};
    rng_seed_number(&trial.rng, seed);
    choose_temper(&trial, seed);
    struct match_setup setup;
    json_t *options = random_setup(trials->game, trials->card, &trial.rng, &setup);
    int viewer = happens(&trial, 20) ? below(&trial, setup.seats + 1) : -1;
    bout_open(bout, trials->games, &setup, viewer == setup.seats ? VIEWER_SPECTATOR : viewer);
    json_decref(options);
    play_to_end(&trial);
    informed_close(&trial.visit);
    if (!bout->fault[0])
        bout_replay(bout);
    count_match(bout, tally);
}
