/* The target of a request: its path and its arguments. */
#ifndef NET_TARGET_H
#define NET_TARGET_H

#include "api/http.h"
#include "net/http_refusal.h"

/* Decodes `target` in place, and points the path and arguments of `request` into it. The path has
 * no "//", "." or ".." left. NULL, or why not. */
const struct http_refusal *target_read(char *target, struct http_request *request);

#endif
