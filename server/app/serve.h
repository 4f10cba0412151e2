/* `nolpan serve`: wires the parts together, runs the loop, and stops on a signal. */
#ifndef APP_SERVE_H
#define APP_SERVE_H

#include "app/settings.h"

/* False if it could not start, or could not store everything when it stopped. */
bool serve(const struct settings *settings, struct refusal *why);

#endif
