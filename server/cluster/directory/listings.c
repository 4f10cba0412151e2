#include "cluster/directory/listings.h"

#include "base/alloc.h"
#include "base/json_read.h"
#include "cluster/directory/directory.h"

#include <stdlib.h>

/* Every node has one for each room of the cluster, so it is small; the card is the lobby's. */
struct listed_room {
    struct listings *listings;
    struct timer expiry;
    int64_t created_at;
    char code[ROOM_CODE_SIZE], node[ID_SIZE];
    char preview[];
};

struct listings {
    struct cluster *cluster;
    struct map by_code;
};

struct listings *listings_create(struct cluster *cluster) {
    struct listings *listings = alloc_zeroed(1, sizeof *listings);
    listings->cluster = cluster;
    return listings;
}

static void free_listing(void *value) {
    struct listed_room *listing = value;
    timers_cancel(&listing->listings->cluster->timers, &listing->expiry);
    free(listing);
}

void listings_destroy(struct listings *listings) {
    map_free(&listings->by_code, free_listing);
    free(listings);
}

static void remove_listing(struct listed_room *listing, bool with_card) {
    if (with_card)
        hub_show_room(
            listing->listings->cluster->hub,
            &(struct room_card){.code = listing->code, .created_at = listing->created_at});
    free_listing(map_remove_text(&listing->listings->by_code, listing->code));
}

/* The bucket tells nobody when a key expires. */
static void expire(struct timer *timer) {
    remove_listing(CONTAINER_OF(timer, struct listed_room, expiry), true);
}

/* The value is {"room", "node"} with "ended", or with "game", "created_at", "card" and "preview"
 * once the room was shown. */
void listings_take(struct listings *listings, const json_t *value) {
    struct cluster *cluster = listings->cluster;
    const char *code = json_text_at(value, "room"), *node = json_text_at(value, "node");
    const char *card = json_text_at(value, "card"), *preview = json_text_at(value, "preview");
    int64_t created_at = json_int_at(value, "created_at");
    bool ended = json_bool_at(value, "ended"), is_new = !ended && !node_is(cluster, node);
    struct listed_room *listing = map_get_text(&listings->by_code, code);
    if (listing && (!ended || strcmp(listing->node, node) == 0))
        remove_listing(listing, !is_new || listing->created_at != created_at);
    if (!is_new || strlen(code) != ROOM_CODE_SIZE - 1)
        return;
    size_t preview_size = strlen(preview) + 1;
    listing = alloc_zeroed(1, sizeof *listing + preview_size);
    listing->listings = listings;
    listing->created_at = created_at;
    text_copy(listing->code, sizeof listing->code, code);
    text_copy(listing->node, sizeof listing->node, node);
    memcpy(listing->preview, preview, preview_size);
    map_add_text(&listings->by_code, code, listing);
    node_set_timer(cluster, &listing->expiry, DIRECTORY_TTL_MS, expire);
    hub_show_room(cluster->hub, &(struct room_card){.code = code,
                                                    .game = json_text_at(value, "game"),
                                                    .created_at = created_at,
                                                    .text = *card ? card : NULL});
}

const char *listings_find_owner(struct listings *listings, const char *code) {
    const struct listed_room *listing = map_get_text(&listings->by_code, code);
    return listing && directory_is_alive(listings->cluster->directory, listing->node)
               ? listing->node
               : NULL;
}

bool listings_preview(const struct listings *listings, const char *code, struct buffer *out) {
    const struct listed_room *listing = map_get_text(&listings->by_code, code);
    if (listing)
        buffer_append_text(out, listing->preview);
    return listing != NULL;
}

void listings_put_room(struct listings *listings, const char *code, const struct room_card *card) {
    struct cluster *cluster = listings->cluster;
    json_t *value = json_pack("{ss ss}", "room", code, "node", cluster->node);
    if (card)
        json_object_update_new(value, json_pack("{ss sI ss* ss*}", "game", card->game, "created_at",
                                                (json_int_t)card->created_at, "card", card->text,
                                                "preview", card->preview));
    struct listed_room *former = map_get_text(&listings->by_code, code);
    if (former)
        remove_listing(former, true);
    directory_put_room(cluster->directory, code, value,
                       card ? OWNED_KEY_AWAITED : OWNED_KEY_LASTING);
}

void listings_drop_room(struct listings *listings, const char *code) {
    struct cluster *cluster = listings->cluster;
    directory_put_room(cluster->directory, code,
                       json_pack("{ss ss sb}", "room", code, "node", cluster->node, "ended", true),
                       OWNED_KEY_ONCE);
}
