#include "store/admin_listings.h"

#include "base/json_read.h"

#include <inttypes.h>
#include <time.h>

enum { LISTED_ACTS = 100 };

/* Takes `answer`, whose `key` has the rows. */
static void print_rows(const struct admin_shell *shell, json_t *answer, const char *key,
                       void (*print)(FILE *out, const json_t *row), const char *if_none) {
    const json_t *rows = json_object_get(answer, key);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        print(shell->out, json_array_get(rows, i));
        fputc('\n', shell->out);
    }
    if (json_array_size(rows) == 0 && !db_failed(shell->db))
        fprintf(shell->out, "%s\n", if_none);
    json_decref(answer);
}

static void print_time(FILE *out, int64_t at) {
    char text[32];
    time_t seconds = at / 1000;
    struct tm utc;
    strftime(text, sizeof text, "%Y-%m-%dT%H:%MZ", gmtime_r(&seconds, &utc));
    fputs(text, out);
}

static const char *name_at(const json_t *row, const char *key) {
    const json_t *player = json_object_get(row, key);
    if (!json_is_object(player))
        return "(command line)";
    return json_bool_at(player, "deleted") ? "(deleted)" : json_text_at(player, "name");
}

static void print_marked_player(FILE *out, const json_t *row) {
    fprintf(out, "%-6s  %s  %s%s", json_text_at(row, "mark"), json_text_at(row, "id"),
            json_text_at(row, "name"), json_bool_at(row, "program") ? "  (program)" : "");
}

void admin_list_marked_players(const struct admin_shell *shell) {
    json_t *rows =
        db_rows(shell->db,
                "SELECT iif(banned, 'banned', role) AS mark, id, name, program AS 'program!'"
                " FROM players WHERE banned OR role = 'admin' ORDER BY mark, name_key",
                NO_VALUES);
    print_rows(shell, json_pack("{so}", "rows", rows), "rows", print_marked_player,
               "Nobody is an admin, and nobody is banned.");
}

static void print_invite(FILE *out, const json_t *invite) {
    fprintf(out, "%s  %" PRId64 " of %" PRId64 " used  until ", json_text_at(invite, "id"),
            json_int_at(invite, "used"), json_int_at(invite, "uses"));
    if (json_int_at(invite, "expires_at"))
        print_time(out, json_int_at(invite, "expires_at"));
    else
        fputs("revoked", out);
    fprintf(out, "  by %s", name_at(invite, "maker"));
    if (json_text_at(invite, "note")[0])
        fprintf(out, "  %s", json_text_at(invite, "note"));
}

void admin_list_invites(const struct admin_shell *shell) {
    print_rows(shell, admin_shell_query(shell, "list_invites", json_object()), "invites",
               print_invite, "No invite is open.");
}

static void print_act(FILE *out, const json_t *act) {
    const char *subject = json_text_at(act, "subject"), *old_name = json_text_at(act, "old_name");
    print_time(out, json_int_at(act, "at"));
    fprintf(out, "  %s  %s  %s", name_at(act, "admin"), json_text_at(act, "kind"),
            subject[0]    ? subject
            : old_name[0] ? old_name
                          : name_at(act, "player"));
    if (json_text_at(act, "new_name")[0])
        fprintf(out, " -> %s", json_text_at(act, "new_name"));
}

void admin_list_acts(const struct admin_shell *shell) {
    print_rows(shell,
               admin_shell_query(shell, "list_admin_acts", json_pack("{si}", "limit", LISTED_ACTS)),
               "acts", print_act, "No admin has done anything yet.");
}
