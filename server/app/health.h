/* `nolpan health`: asks the server that these settings describe for /healthz. */
#ifndef APP_HEALTH_H
#define APP_HEALTH_H

#include "app/settings.h"

bool health_check(const struct settings *settings, struct refusal *why);

#endif
