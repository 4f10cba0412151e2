/* A request for the page, from its link to the facts that its preview shows. */
#ifndef API_BRANDING_VISITS_H
#define API_BRANDING_VISITS_H

#include "api/branding/branding.h"
#include "api/branding/link.h"

struct text_request {
    request_id id;
    bool accepts_gzip;
    char if_none_match[256];
};

struct visit {
    struct text_request request;
    struct link link;
    char home[512]; /* The home page's address; "" if there is no telling. */
};

/* Once a visit. `facts` are as preview_describe takes them. */
typedef void visit_answer(void *context, const struct visit *visit, const json_t *facts);

struct visits;

/* `settings` and `ports` outlive it. */
struct visits *visits_create(const struct branding_settings *settings,
                             const struct branding_ports *ports, visit_answer *answer,
                             void *context);
void visits_destroy(struct visits *visits);
/* Answers at once, or when the store has, or else with no facts after a short wait. */
void visits_look_up(struct visits *visits, const struct visit *visit,
                    const struct http_request *request);
/* As branding_turn. */
int64_t visits_turn(struct visits *visits);

#endif
