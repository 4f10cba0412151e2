#include "base/admin_act.h"

#include "base/json_read.h"
#include "base/log.h"

json_t *admin_act_attach(json_t *arguments, struct admin_act act) {
    json_object_set_new(arguments, "admin_act",
                        json_pack("{ss ss* ss* ss* ss* ss*}", "kind", act.kind, "admin", act.admin,
                                  "player", act.player, "subject", act.subject, "old_name",
                                  act.old_name, "new_name", act.new_name));
    return arguments;
}

void admin_act_log(const json_t *act) {
    const char *kind = json_text_at(act, "kind"), *admin = json_text_at(act, "admin");
    const char *player = json_text_at(act, "player"), *subject = json_text_at(act, "subject");
    if (!admin[0])
        admin = "on the command line";
    if (player[0])
        log_info("admin %s: %s for player %s", admin, kind, player);
    else if (strcmp(kind, "close_room") == 0)
        log_info("admin %s: closed a room", admin);
    else if (strstr(kind, "_event"))
        log_info("admin %s: %s", admin, kind);
    else if (strcmp(kind, "approve") == 0 || strcmp(kind, "strike") == 0)
        log_info("admin %s: %s for match %s", admin, kind, subject);
    else
        log_info("admin %s: %s %s", admin, kind, subject);
}
