/* News as people read it. */
#ifndef WEBHOOK_WORDING_H
#define WEBHOOK_WORDING_H

#include "base/buffer.h"
#include "webhook/receiver.h"

#include <jansson.h>

/* Appends a name or a title, so that it is no markup where it goes. */
typedef void text_quoter(struct buffer *out, const char *text);

/* `news` is {id, type, at, data}. */
void wording_write(const struct receiver *receiver, const json_t *news, text_quoter *quote,
                   struct buffer *out);
/* The page that it is about; nothing if the home page's address is unknown. */
void wording_write_link(const struct receiver *receiver, const json_t *news, struct buffer *out);

#endif
