/* Signatures by the Standard Webhooks specification. */
#ifndef WEBHOOK_SIGNATURE_H
#define WEBHOOK_SIGNATURE_H

#include <stdbool.h>

enum { SIGNATURE_SIZE = 48 };

/* Base64, with or without "whsec_" before it. */
bool signature_is_secret(const char *secret);
/* The value of the header `webhook-signature`. */
void signature_write(const char *secret, const char *id, const char *timestamp, const char *body,
                     char signature[SIGNATURE_SIZE]);

#endif
