/* The one interface that every game implements.
 *
 * A game is a deterministic state machine: the same setup and inputs give the same state and events
 * on every machine. It reads no clock, socket, database or mutable global, and knows seats, not
 * users. A `const json_t *` is borrowed for the call, and a returned `json_t *` is the caller's.
 */
#ifndef GAMES_GAME_H
#define GAMES_GAME_H

#include "base/budget.h"
#include "base/rng.h"
#include "games/events.h"
#include "games/move.h"

#define GAME_NEVER INT64_MAX
#define GAME_AID(move_type) (UINT32_C(1) << (move_type))

typedef int64_t match_ms; /* Time since the match began, downtime aside. */

enum { GAME_ID_SIZE = 25, GAME_EDITION_SIZE = 65, GAME_FAULT_SIZE = 240 };

struct game;
struct game_state; /* Each game casts it to a struct of its own. */

enum bot_level { BOT_EASY, BOT_NORMAL, BOT_HARD };
extern const char *const bot_level_names[]; /* Ends with NULL. */

struct leaderboard {
    const char *id; /* NULL after the last one. */
    const char *title, *korean_title;
    enum { BOARD_RECORDS, BOARD_DAILY, BOARD_RATINGS } kind;
    enum { LOWER_WINS, HIGHER_WINS } order;
    const char *unit; /* "ms", "points" or "rating". */
};

/* What a set of options means to the room. */
struct game_terms {
    int min_seats, max_seats;
    bool late_join;   /* A newcomer takes a seat in mid-match. */
    bool bots;        /* The host may add them. */
    bool bots_cover;  /* A bot plays for someone who has gone, in place of an INPUT_LEAVE. */
    bool last_wins;   /* But if that leaves one player, an INPUT_LEAVE ends the match at once. */
    bool by_turns;    /* One idle seat can hold up the others. */
    bool cursors;     /* Players see each other's pointers. */
    bool real_time;   /* It does not wait for a move, so after downtime it waits for its players. */
    bool personal;    /* Its seat stays with whoever has it, however long others have waited. */
    bool daily;       /* One deal a day for everyone, one attempt, and no spectators. */
    bool cooperative; /* Its seats win or lose together. */
    /* Ids of leaderboards, or NULL. `records` counts only when one person plays alone, and
     * `ratings` only when every seat holds an account. */
    const char *records, *ratings;
};

struct game_setup {
    int rules;             /* From oldest_rules to rules. */
    const json_t *options; /* Canonical, from check_options. */
    int seats;             /* Seats 0 to seats - 1 are taken at the start. */
    struct rng *rng;       /* Outlives the state. What is drawn from it is part of `rules`. */
    const struct game *game;
    bool replayed; /* As in game_events. */
    int *work;     /* Likewise; may be NULL. */
    int first;     /* The seat whose turn it is to begin: 0, unless the game has rotates_first. */
};

/* One row of the journal. */
struct game_input {
    enum game_input_kind {
        INPUT_MOVE,
        INPUT_JOIN,    /* With late_join only. The seat may have been used before. */
        INPUT_LEAVE,   /* Without bots_cover, or with last_wins. */
        INPUT_DEAL,    /* `body` is what deal() gave; a daily one has a "date" too. */
        INPUT_OPTIONS, /* `body` is the canonical form of with_friends(); may be refused. */
        INPUT_RESUME   /* Play goes on after downtime: a real-time game counts down again. */
    } kind;
    int seat; /* -1 for the last three kinds. */
    match_ms at;
    const struct move *move;
    const json_t *body;
};

/* What the game waits for. It is derived from the state, so recovery restores it. */
struct game_wait {
    match_ms wake_at; /* The next tick, end of a countdown or deadline; or GAME_NEVER. */
    audience to_move; /* Bots in these seats are asked for a move. */
    bool over;
    audience finished; /* Seats that have played to their own end, so that leaving costs nothing. */
};

struct game_result {
    struct seat_result {
        bool played, won;
        int rank; /* From 1; equal scores share one. */
        int64_t score;
        json_t *details; /* More fields of this seat's result, or NULL. The caller's. */
    } seat[GAME_MAX_SEATS];
    const char *unranked; /* A code for why this sets no record, such as "lost"; else NULL. */
    double pace;          /* Units of work a second, where a program outpaces people; else 0. */
    json_t *summary;      /* What is no secret any more, or NULL. The caller's. */
};

enum { PROGRESS_NONE = -1, PROGRESS_FULL = 1000 };

/* A match at a glance. Each figure is PROGRESS_NONE where the game has no such thing. */
struct game_progress {
    int done; /* Of the whole match, up to PROGRESS_FULL. */
    struct seat_progress {
        int bar; /* Of this seat's way to its goal, likewise. */
        int score;
        bool out; /* It has lost, or gone. */
        /* Ranks a match that is stopped here: more is better. All 0 where nothing public can. */
        int64_t lead;
        bool played_out; /* It has no more to do, so its player may go and keep the place. */
    } seat[GAME_MAX_SEATS];
};

static inline int game_progress_share(int64_t part, int64_t whole) {
    return part < whole ? (int)(part * PROGRESS_FULL / whole) : PROGRESS_FULL;
}

struct deal_request {
    json_t *body; /* NULL when none is needed. The caller's. */
    bool slow;    /* Run deal() on a worker. */
};

struct bot_move {
    struct move move;
    int think_ms;                /* The pause that a person would take first. */
    char fault[GAME_FAULT_SIZE]; /* Starts empty. As fault() gives it, if the bot's script fails. */
};

struct game_outlook; /* Each game casts it to a struct of its own. */

/* What a seat may be told ahead of its moves, so that its client need not wait for their answers.
 * An outlook only reads the state: it is no part of the match, and can be made anew at any time. */
struct game_look_ahead {
    /* The seats that share this one's outlook, itself included; 0 while it may be told nothing. */
    audience (*sharers)(const struct game_state *state, int seat);
    /* The state must outlive it. */
    struct game_outlook *(*create)(const struct game_state *state, int seat);
    void (*destroy)(struct game_outlook *outlook);
    /* Follows the state, at next to no cost if its seats see nothing new. True if it has news,
     * which must be written before the next call. */
    bool (*advance)(struct game_outlook *outlook, struct budget *budget);
    /* Makes news again of all that it holds. False if that is nothing. */
    bool (*recall)(struct game_outlook *outlook);
    /* Writes the news into an open object, after which it is news no more. */
    void (*write_news)(struct game_outlook *outlook, struct buffer *out);
};

/* What a game adds to its players' statistics, beyond scores and wins. */
struct game_career {
    /* Whether a match that is not over has got far enough that giving it up is a loss. */
    bool (*is_begun)(const struct game_state *state);
    /* From review() of the move that lost: whether a better one was there to be found. */
    bool (*was_avoidable)(const json_t *review);
};

/* One that is made at run time is part of a larger struct, which its `game` arguments lead to. */
struct game {
    const char *id;
    const char *title, *korean_title;
    const char *card;    /* A JSON object: the rest of its entry in /api/games. */
    const char *edition; /* The SHA-256 of `source`, in hex; NULL for a game written in C. */
    const char *source;  /* The text of its rules; likewise. */
    int rules, oldest_rules;
    const struct move_type *moves;
    const struct leaderboard *boards;
    const struct game_look_ahead *look_ahead; /* Or NULL. */
    const struct game_career *career;         /* Or NULL. */
    const char *secret_option;                /* A key that clients are never sent, or NULL. */
    /* The GAME_AID of each move that helps a player or stands in for them: an event takes none. */
    uint32_t aids;
    bool rotates_first; /* A room's matches are begun by one seat after another. */
    bool quick_bots;    /* They must answer within a tick, and take well under a millisecond. */

    /* Fills in defaults and refuses unknown keys. `raw` is an object, and `terms` zeroed. The
     * canonical options must themselves pass, unchanged. NULL when refused. */
    json_t *(*check_options)(const struct game *game, const json_t *raw, struct game_terms *terms,
                             struct refusal *why);
    /* Optional: raw options that let others join this one-seat game, or NULL if there are none. */
    json_t *(*with_friends)(const json_t *options);
    /* Optional: changes canonical options under which a turn could last for ever. */
    void (*turn_timers_on)(const struct game *game, json_t *options);

    struct game_state *(*create)(const struct game_setup *setup);
    void (*destroy)(struct game_state *state);

    /* The only two mutators; neither is called once the match is over. Wakes due at or before
     * input->at have run. A refused input changes and emits nothing, and draws no random number.
     * A step gives each viewer at most one event. An INPUT_DEAL emits none, and checks its body,
     * which may come from a damaged file. */
    bool (*apply)(struct game_state *state, const struct game_input *input, struct game_events *out,
                  struct refusal *why);
    /* Runs at wake_at, and moves it forward or ends the match. False for plain movement, which is
     * not journaled and is the one thing that a crash may rewind. May be NULL if never due. */
    bool (*wake)(struct game_state *state, struct game_events *out);

    struct game_wait (*waiting)(const struct game_state *state);
    /* Writes the fields of `state` for a seat or a VIEWER_* into an open object. Only fields whose
     * names end in "_ms" may depend on `now`. */
    void (*view)(const struct game_state *state, int viewer, match_ms now, struct buffer *out);
    /* Sets the figures that it has, from nothing that a spectator's view lacks. */
    void (*progress)(const struct game_state *state, struct game_progress *progress);
    /* Once over. `result` is zeroed. */
    void (*result)(const struct game_state *state, struct game_result *result);
    /* Optional, for a summary that is kept in a shorter form than clients get: writes their fields
     * into an open object. It takes every form that was ever stored, on any thread. */
    void (*write_summary)(const json_t *summary, struct buffer *out);

    /* The rest is optional. deal(), bot() and review() may run on a worker and never see the state.
     * What the first two answer is journaled, so they can change without harm to old replays. */

    /* Whether something must be worked out before the match starts (`input` is NULL) or before a
     * move that is otherwise legal: a board, a hint. Its INPUT_DEAL then comes right before that
     * move, with no other move between. If deal() refuses, so is the start or the move refused. */
    struct deal_request (*deal_request)(const struct game_state *state,
                                        const struct game_input *input);
    json_t *(*deal)(const json_t *request, struct rng *rng, struct budget *budget,
                    struct refusal *why);
    /* Writes what bot() is given in place of view()'s object, braces and all, with no more in it.
     */
    void (*bot_view)(const struct game_state *state, int seat, match_ms now, struct buffer *out);
    /* A quicker parser of view()'s object. It may leave out what bot() and review() do not read. */
    json_t *(*read_view)(const char *text, size_t length);
    /* False for no move; the bot is then asked again after the next step. */
    bool (*bot)(const struct game *game, const json_t *view, int seat, enum bot_level level,
                struct rng *rng, struct budget *budget, struct bot_move *out);
    /* Analysis of a finished match at one point: what a seat saw, and its next move or NULL. */
    json_t *(*review)(const json_t *view, const struct move *next, struct budget *budget);

    /* NULL while the rules are sound; else where and how they failed, as one line of UTF-8. Once
     * create(), apply() or wake() has set it, the match is void: waiting() says that it is over,
     * view() still works, and that step's events and answer are ignored. */
    const char *(*fault)(const struct game_state *state);
    /* Frees a game that was made at run time. */
    void (*release)(struct game *game);
};

/* Whatever its letter case; NULL if the game has none such. */
const struct leaderboard *game_find_board(const struct game *game, const char *id);
struct game_progress game_read_progress(const struct game *game, const struct game_state *state);
/* Options as clients may see them. */
json_t *game_public_options(const struct game *game, const json_t *options);
/* Writes a result's summary as clients get it. `game` and `summary` may be NULL. */
void game_write_summary(const struct game *game, const json_t *summary, const char *key,
                        struct buffer *out);
/* Parses a view, as an object, for bot() or review(). */
json_t *game_read_view(const struct game *game, const struct buffer *text, struct budget *budget);

#endif
