/* The words and the picture that a chat shows for a link. */
#ifndef API_BRANDING_PREVIEW_H
#define API_BRANDING_PREVIEW_H

#include "api/branding/link.h"

/* Plain text, not yet escaped. */
struct preview {
    struct buffer title, description;
    const char *game; /* Whose picture it has, or ""; may be borrowed from the link or the facts. */
    bool daily;
    const char *query; /* Of the link's own address; "" to state none. */
    bool korean;
    const json_t *titles; /* The store's, by game; borrowed from the facts, or NULL. */
};

/* `facts` are what hub_preview_room wrote, or the answer of the store's "preview_" queries. With
 * NULL, the preview of a room, an event or a replay is the same whichever the link names. */
struct preview preview_describe(const struct registry *games, const struct link *link,
                                const json_t *facts, const char *site_name);
void preview_free(struct preview *preview);

#endif
