/* The paths that only `nolpan game dev` has: its page, a seat's frame, and the news that it polls.
 */
#ifndef APP_DEV_SITE_H
#define APP_DEV_SITE_H

#include "api/http.h"
#include "app/dev_log.h"
#include "app/dev_watch.h"

struct dev_site {
    struct http_port http;
    const struct dev_watch *watch;
    struct dev_log *log;
    const char *run; /* Differs at each start, so that an open page forgets its players. */
};

/* False if the request is for the ordinary site. */
bool dev_site_handle(const struct dev_site *site, const struct http_request *request);

#endif
