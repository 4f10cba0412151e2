/* One attempt to deliver one piece of news, and what its answer means. It blocks. */
#ifndef WEBHOOK_DELIVERY_H
#define WEBHOOK_DELIVERY_H

#include "base/refusal.h"
#include "net/http_client.h"
#include "webhook/receiver.h"

#include <jansson.h>
#include <stdio.h>

enum { DELIVERY_TIMEOUT_MS = 10000 };

struct delivery {
    enum { DELIVERED, DELIVERY_FAILED, DELIVERY_PUT_OFF, RECEIVER_GONE } outcome;
    int64_t wait_ms; /* What the receiver wants before the next request. */
    struct http_answer answer;
    char summary[160]; /* Fit for the log: the answer's body may repeat the address. */
};

/* `news` is {id, type, at, data}. */
void delivery_attempt(const struct receiver *receiver, const json_t *news,
                      const atomic_bool *stopping, struct delivery *delivery);
/* `nolpan admin test-webhook`: posts a greeting, and prints the answer. */
bool delivery_test(const struct receiver *receiver, FILE *out, struct refusal *why);

#endif
