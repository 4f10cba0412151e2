#include "store/usual_addresses.h"

#include "base/payer.h"

enum { ADDRESSES_AN_ACCOUNT = 8 };

void usual_addresses_note(struct db *db, const char *player, const json_t *arguments) {
    int64_t address = (int64_t)payer_read(arguments).address;
    if (address && db_run(db,
                          "REPLACE INTO usual_addresses SELECT id, ?, ? FROM players"
                          " WHERE id = ? AND NOT guest",
                          AS_INT(address), AS_FIELD(arguments, "at"), AS_TEXT(player)))
        db_run(db,
               "DELETE FROM usual_addresses WHERE player = ?1 AND address IN"
               " (SELECT address FROM usual_addresses WHERE player = ?1 AND address != ?2"
               " ORDER BY used_at DESC LIMIT -1 OFFSET ?3)",
               AS_TEXT(player), AS_INT(address), AS_INT(ADDRESSES_AN_ACCOUNT - 1));
}

bool usual_addresses_have(struct db *db, const char *player, const json_t *arguments) {
    return db_number(db, "SELECT 1 FROM usual_addresses WHERE player = ? AND address = ?",
                     AS_TEXT(player), AS_INT((int64_t)payer_read(arguments).address));
}

bool usual_addresses_lack(struct db *db, const char *player, const json_t *arguments) {
    return payer_read(arguments).address &&
           db_number(db, "SELECT 1 FROM players WHERE id = ? AND NOT guest", AS_TEXT(player)) &&
           !usual_addresses_have(db, player, arguments);
}
