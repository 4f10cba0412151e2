/* One request on its way to an answer, as the routes see it.
 *
 * A route is a chain of steps. Each step ends by answering, or by handing the call to the store or
 * a worker together with the next step. A refusal on the way answers the call and ends the chain.
 * Answering frees the call.
 */
#ifndef API_CALL_H
#define API_CALL_H

#include "api/api.h"
#include "api/game_list.h"
#include "base/fair_queue.h"
#include "base/holdings.h"
#include "base/json_read.h"
#include "base/map.h"
#include "base/rate.h"

struct turnstile {
    struct fair_queue waiting;
    int places; /* How many more calls may pass. */
};

struct api {
    struct api_settings settings;
    struct api_ports ports;
    struct hub *hub;
    struct rng rng;
    struct map calls;
    struct holdings open_calls, open_guesses;
    struct fair_queue waiting_guesses;
    struct turnstile replays, exports;
    int64_t turnstiles_due_ms;
    struct rate_table *rates, *known_events;
    struct verdicts *verdicts;
    struct game_list game_list;
    struct upkeep {
        int64_t due_ms, last_notice, last_act, prune_due_ms;
        bool polling, pruning, follows_acts;
    } upkeep;
};

struct call;
/* `answer` is borrowed from the store. */
typedef void call_step(struct call *call, const json_t *answer);

/* Under `members-only`, the gate asks for an account besides. */
enum route_access {
    ACCESS_PUBLIC,     /* Nobody is looked up. */
    ACCESS_ANY_ORIGIN, /* The same, and other sites' pages may read it. */
    ACCESS_OPTIONAL,   /* The caller is looked up, and may be a stranger. */
    ACCESS_PLAYER,
    ACCESS_ACCOUNT,
    ACCESS_ADMIN
};

struct route {
    const char *method; /* NULL after the last one. */
    const char *path;   /* Under /api/; one segment may be "*". */
    enum route_access access;
    void (*handle)(struct call *call);
};

extern const struct route session_routes[], account_routes[], leaderboard_routes[], match_routes[],
    profile_routes[], admin_routes[], service_routes[], invite_routes[], kept_room_routes[],
    feed_routes[], event_routes[], edition_routes[];
/* All of those, and then NULL. */
extern const struct route *const route_tables[];

struct call {
    struct api *api;
    request_id id;
    const struct route *route;
    json_t *input; /* The body of a POST, or the parameters of a GET as strings. */
    char *subject; /* What "*" stood for. */
    char address[ADDRESS_SIZE], host[256];
    struct payer payer;
    bool secure, is_local, accepts_gzip, has_origin, foreign_origin;
    struct guarded guarded; /* For a path outside the API. */

    char proxy_user[PROXY_USER_SIZE];
    bool signed_on; /* It is that which named the caller, who then has no token. */
    struct http_cookies cookies;
    int cookies_tried; /* The last of these named the caller, if there is one. */
    char token[TOKEN_SIZE], token_hash[TOKEN_HASH_SIZE];
    bool banned;          /* The token is a banned player's, who counts as a stranger. */
    json_t *caller;       /* The answer of "find_token" or "find_sign_on", or NULL. */
    struct player player; /* The caller; later, whoever is being logged in. */

    json_t *notes;         /* An object that lasts from step to step. */
    struct buffer headers; /* For the answer. */
    call_step *next;
    bool takes_refusal;       /* The next step is run for a refusal too. */
    int64_t writing_since_ms; /* -1 unless it waits for a commit. */
    bool answered;

    void (*afterwards)(struct call *call); /* Runs once it is answered; may be NULL. */
    struct fair_entry *waiting_guess;
    struct turnstile *turnstile;
    int64_t began_ns; /* When the turnstile let it through. */
    bool is_large;    /* Its answer is known to be large. */
    bool on_trial;    /* Its address has much unread, so only a small answer is sent. */
    bool held_back;

    call_step *after_code; /* See event_codes.h. */
};

struct call *call_create(struct api *api, const struct http_request *request);
/* Without an answer; it takes a `struct call *`. */
void call_destroy(void *value);
/* NULL if it has gone. */
struct call *call_find(const struct api *api, request_id id);
int64_t call_unix_ms(const struct call *call);

/* `content_type` is NULL for no body. */
void call_answer_bytes(struct call *call, int status, const char *content_type, const char *body,
                       size_t length);
/* 200, with a body that is too large to copy on the loop. Takes `keeper`, which holds it. */
void call_answer_in_place(struct call *call, const char *content_type, const char *body,
                          size_t length, void *keeper, void (*release)(void *keeper));
/* Takes `body`, which is NULL for none. */
void call_answer(struct call *call, int status, json_t *body);
/* The status follows from the code. */
void call_refuse(struct call *call, const struct refusal *why);
void call_fail(struct call *call, const char *code, const char *field, const char *message);
/* Frees a call that something else has answered. */
void call_finish(struct call *call);
/* Answers 503 to a call whose commit is stuck. Its steps still run if the disk recovers. */
void call_give_up_waiting(struct call *call);

/* Both take `arguments`, and add "at" and the payer to them. */
void call_query(struct call *call, const char *operation, json_t *arguments, call_step *next);
void call_write(struct call *call, const char *operation, json_t *arguments, call_step *next);
/* 200 with the answer of a query, which is turned into text off the loop. */
void call_answer_query(struct call *call, const char *operation, json_t *arguments);

/* Last steps: 200 with the JSON in the answer's "text", and 204. */
call_step call_pass_on, call_confirm;
void call_pass_on_as(struct call *call, const char *content_type, const json_t *answer);

/* Takes a token from the bucket of `kind` and `key`, or refuses the call and is false. */
bool call_spend(struct call *call, const char *kind, const char *key, struct rate_rule rule);
bool call_can_spend(struct call *call, const char *kind, const char *key, struct rate_rule rule);
void call_refund(struct call *call, const char *kind, const char *key, struct rate_rule rule);

/* A parameter that is a whole number, if it is there. */
bool call_read_number(const struct call *call, const char *name, int min, int max, int *out,
                      struct refusal *why);
/* Trimmed; NULL if it is absent. */
const char *call_parameter(const struct call *call, const char *name);
/* The home page's address as the caller would share it, which ends with "/". */
void call_write_home_address(const struct call *call, struct buffer *out);

#define JSON_CONTENT_TYPE "application/json; charset=utf-8"

#endif
