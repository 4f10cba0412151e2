/* The rooms' way to the store. */
#ifndef ROOMS_STORAGE_H
#define ROOMS_STORAGE_H

#include "rooms/common/hub_state.h"

/* Weights for the outbox: what an operation, and a byte in one, cost the store's writer. */
enum { WRITE_WEIGHT = 50000, STORED_BYTE_WEIGHT = 15 };

/* Takes `arguments`. `call`, if any, gets the hub as its owner. */
void storage_write(struct hub *hub, const char *operation, json_t *arguments,
                   void (*call)(void *hub, uint64_t id, const json_t *answer), uint64_t id);
/* The same for one that players must not hear of before it is committed, in a cluster too. */
void storage_write_first(struct hub *hub, const char *operation, json_t *arguments,
                         void (*call)(void *hub, uint64_t id, const json_t *answer));

/* The operations on rooms in play, which a cluster keeps apart from the rest. */
void storage_claim_room(struct hub *hub, const char *code, int64_t created_at,
                        void (*call)(void *hub, uint64_t id, const json_t *answer), uint64_t id);
void storage_load_room(struct hub *hub, const char *code, struct payer payer,
                       void (*call)(void *hub, uint64_t id, const json_t *answer), uint64_t id);
void storage_save_room(struct hub *hub, const struct saved_room *room);
/* Takes `result`. */
void storage_finish_match(struct hub *hub, json_t *result);
void storage_delete_room(struct hub *hub, const char *code);

/* False, with the store's own refusal, if `answer` is one. */
bool storage_check_answer(const json_t *answer, struct refusal *why);
/* Whether so much waits for the disk that no more work is taken on. */
bool storage_is_backed_up(const struct hub *hub);

#endif
