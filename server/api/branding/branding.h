/* What bears the site's name and logo: the page with its link preview, the manifest and the
 * pictures. All of it is open to strangers.
 */
#ifndef API_BRANDING_BRANDING_H
#define API_BRANDING_BRANDING_H

#include "api/http.h"
#include "base/buffer.h"
#include "base/ports.h"
#include "games/registry.h"

struct catalog;

/* What the pointers name outlives the branding. */
struct branding_settings {
    const struct registry *games;
    const struct catalog *catalog; /* May be NULL. */
    const char *site_name;
    const struct buffer *logo; /* As logo_read gave it. */
    const char *public_url;    /* Ends with "/"; or "". */
    const char *base_path;
    bool members_only, rate_limits, in_cluster;
};

struct branding_ports {
    struct http_port http;
    struct http_port lasting_http; /* As net_lasting_http_port. */
    struct store_port store;
    struct job_port jobs;
    struct clock_port clock;
    void *rooms;
    bool (*preview_room)(void *rooms, const char *code, struct buffer *out); /* As the hub's. */
};

struct branding;

struct branding *branding_create(const struct branding_settings *settings,
                                 const struct branding_ports *ports);
/* After the last connection has closed, and the workers and the store have stopped. */
void branding_destroy(struct branding *branding);

/* False, with nothing answered, for a path that is not one of these. */
bool branding_serve(struct branding *branding, const struct http_request *request);
/* Puts the name, the logo and the public address into the text of an index.html. */
void branding_fill_page(const struct branding *branding, struct buffer *page);
/* Call before the loop sleeps. Returns the steady time at which it is due again, or INT64_MAX. */
int64_t branding_turn(struct branding *branding);

#endif
