/* News as the body of a request, in the receiver's format. */
#ifndef WEBHOOK_FORMATS_H
#define WEBHOOK_FORMATS_H

#include "base/buffer.h"
#include "webhook/receiver.h"

#include <jansson.h>

/* `news` is {id, type, at, data}. */
void formats_write(const struct receiver *receiver, const json_t *news, struct buffer *out);

#endif
