#include "api/call_edition.h"

static void on_fetched(void *api, uint64_t id, const json_t *outcome) {
    struct call *call = call_find(api, id);
    const json_t *error = json_object_get(outcome, "error");
    json_t *answer = json_incref(json_object_get(call->notes, "before_edition"));
    json_object_del(call->notes, "before_edition");
    if (error)
        call_fail(call, json_text_at(error, "code"), NULL, json_text_at(error, "message"));
    else
        call->next(call, answer);
    json_decref(answer);
}

void call_with_edition(struct call *call, const char *id, const char *edition, const json_t *answer,
                       call_step *next) {
    struct api *api = call->api;
    if (!edition[0] || registry_find_edition(api->settings.games, id, edition)) {
        next(call, answer);
        return;
    }
    json_object_set(call->notes, "before_edition", (json_t *)answer);
    call->next = next;
    if (!api->ports.editions.fetch(api->ports.editions.self, id, edition, call->payer,
                                   (struct store_reply){on_fetched, api, call->id}))
        call_fail(call, "busy", NULL, "the server is busy; try again in a moment");
}
