#include "rooms/play/daily.h"

#include "base/calendar.h"
#include "rooms/common/storage.h"

static void take_answer(void *owner, uint64_t serial, const json_t *answer) {
    struct hub *hub = owner;
    struct deal *deal = map_remove(&hub->store_waiters, &serial, sizeof serial);
    if (!deal)
        return;
    if (storage_check_answer(answer, &deal->why))
        deal->body = json_deep_copy(json_object_get(answer, "deal"));
    deal_set_ready(deal);
}

void daily_claim(struct deal *deal, const char *board, const char *player_id,
                 const char *room_code) {
    struct hub *hub = deal->play->hub;
    int64_t now = hub_unix_ms(hub);
    char date[DATE_SIZE];
    calendar_write_date(calendar_day_at(now), date);
    json_t *offer = json_deep_copy(deal->body);
    json_object_set_new(offer, "date", json_string(date));
    json_decref(deal->body);
    deal->body = NULL;

    deal->stage = DEAL_CLAIMING;
    deal->claim_serial = ++hub->last_serial;
    text_copy(deal->claimant, sizeof deal->claimant, player_id);
    map_add(&hub->store_waiters, &deal->claim_serial, sizeof deal->claim_serial, deal);
    storage_write(hub, "claim_daily",
                  json_pack("{ss ss ss ss so sI}", "board", board, "date", date, "player",
                            player_id, "room", room_code, "deal", offer, "at", (json_int_t)now),
                  take_answer, deal->claim_serial);
}
