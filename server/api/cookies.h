/* The log-in cookies.
 *
 * A browser gives a host's cookies to all its ports, so each server keeps its token under a name
 * with the port in it. The name without a port is shared: programs read it, and it is left alone in
 * a browser where it holds another server's token. Any of them is taken, so a port may change.
 */
#ifndef API_COOKIES_H
#define API_COOKIES_H

#include "api/call.h"

/* Has the answer store `token`, or with "" log out. */
void cookies_set(struct call *call, const char *token);
/* If another cookie than this port's named the caller, has the answer move the token there, which
 * is where a WebSocket looks for it. */
void cookies_claim(struct call *call);

#endif
