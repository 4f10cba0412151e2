#include "store/operation_table.h"

#include "base/alloc.h"
#include "base/log.h"

#include <stdlib.h>

static const struct operation *const tables[] = {
    room_operations,       player_operations,       result_operations,       leaderboard_operations,
    account_operations,    match_operations,        profile_operations,      daily_operations,
    moderation_operations, prune_operations,        ledger_operations,       kept_room_operations,
    room_visit_operations, invite_operations,       member_operations,       sign_on_operations,
    feed_operations,       feed_match_operations,   news_operations,         preview_operations,
    event_plan_operations, event_player_operations, event_start_operations,  event_table_operations,
    event_page_operations, event_list_operations,   event_upkeep_operations, event_view_operations,
    edition_operations};

const struct operation *operation_look_up(const char *name, enum operation_kind kind) {
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        for (const struct operation *operation = tables[i]; operation->name; operation++)
            if (operation->kind == kind && strcmp(operation->name, name) == 0)
                return operation;
    return NULL;
}

const struct operation *operation_find(const char *name, enum operation_kind kind) {
    const struct operation *operation = operation_look_up(name, kind);
    if (operation)
        return operation;
    log_error("the store has no operation %s of that kind", name);
    abort();
}
