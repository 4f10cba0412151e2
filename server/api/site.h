/* Every path but the WebSocket: the web client's files, /healthz and /metrics, and the way to the
 * API.
 */
#ifndef API_SITE_H
#define API_SITE_H

#include "api/api.h"
#include "api/branding/branding.h"

struct site_ports {
    struct http_port http;
    struct http_port lasting_http; /* For bodies that last as long as the site. */
    struct store_port store;
    struct job_port jobs;
    struct branding *branding;
    void *self;
    void (*write_metrics)(void *self, struct buffer *out);
};

struct site;

/* The paths that are neither routes nor the page's files, and then one that is NULL. Like routes,
 * they are behind the gate. */
extern const struct site_path {
    const char *path;
    void (*serve)(void *site, request_id id);
} site_paths[];

/* Files in `client_folder`, unless that is "", are served in place of the embedded ones. */
struct site *site_create(const char *client_folder, const struct site_ports *ports,
                         struct api *api);
/* After the last connection has closed. */
void site_destroy(struct site *site);
void site_handle(struct site *site, const struct http_request *request);

#endif
