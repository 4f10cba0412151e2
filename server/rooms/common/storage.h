/* The rooms' way to the store. */
#ifndef ROOMS_STORAGE_H
#define ROOMS_STORAGE_H

#include "rooms/common/hub_state.h"

/* Weights for the outbox: what an operation, and a byte in one, cost the store's writer. */
enum { WRITE_WEIGHT = 50000, STORED_BYTE_WEIGHT = 15 };

/* Takes `arguments`. `call`, if any, gets the hub as its owner. */
void storage_write(struct hub *hub, const char *operation, json_t *arguments,
                   void (*call)(void *hub, uint64_t id, const json_t *answer), uint64_t id);
/* False, with the store's own refusal, if `answer` is one. */
bool storage_check_answer(const json_t *answer, struct refusal *why);
/* Whether so much waits for the disk that no more work is taken on. */
bool storage_is_backed_up(const struct hub *hub);

#endif
