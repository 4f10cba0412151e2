/* The name by which a sign-on proxy knows someone, as an admin types it. */
#ifndef BASE_PROXY_USER_H
#define BASE_PROXY_USER_H

#include "base/player.h"

/* Only outer spaces go: the rest must be the proxy's own bytes. */
bool proxy_user_read(const char *typed, char user[PROXY_USER_SIZE], struct refusal *why);

#endif
