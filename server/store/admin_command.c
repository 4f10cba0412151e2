#include "api/password.h"
#include "base/alloc.h"
#include "store/data_file.h"
#include "store/maintenance.h"
#include "store/operation_table.h"
#include "store/players.h"

#include <stdlib.h>
#include <time.h>

static const struct admin_command {
    const char *word, *operation, *role, *outcome;
    bool for_guests, bans, sets_password;
} commands[] = {
    {"promote", "set_role", .role = "admin", .outcome = "is now an admin"},
    {"demote", "set_role", .role = "player", .outcome = "is now a player"},
    {"ban", "set_banned", .outcome = "is banned", .for_guests = true, .bans = true},
    {"unban", "set_banned", .outcome = "is not banned", .for_guests = true},
    {"reset-password", "reset_password", .outcome = "has a new password: ", .sets_password = true},
};

static bool list_marked_players(struct db *db, FILE *out) {
    json_t *rows = db_rows(db,
                           "SELECT iif(banned, 'banned', role) AS mark, id, name FROM players"
                           " WHERE banned OR role = 'admin' ORDER BY mark, name_key",
                           NO_VALUES);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        fprintf(out, "%-6s  %s  %s\n", json_text_at(row, "mark"), json_text_at(row, "id"),
                json_text_at(row, "name"));
    }
    if (json_array_size(rows) == 0 && !db_failed(db))
        fputs("Nobody is an admin, and nobody is banned.\n", out);
    json_decref(rows);
    return !db_failed(db);
}

static bool refuse_unknown(struct db *db, const char *name, struct refusal *why) {
    json_t *key = players_key(name);
    json_t *guest = db_row(db,
                           "SELECT id FROM players WHERE name_key = ? AND guest = 1"
                           " ORDER BY seen_at DESC LIMIT 1",
                           AS_JSON(key));
    if (guest)
        refuse(why, "no_such_player", NULL,
               "\"%.96s\" is a guest's name, not an account's; the last one seen has the id %s",
               name, json_text_at(guest, "id"));
    else
        refuse(why, "no_such_player", NULL,
               "no account is named \"%.96s\"; sign up on the page first", name);
    json_decref(guest);
    json_decref(key);
    return false;
}

static bool write_here(struct db *db, const struct admin_command *command, const json_t *arguments,
                       struct refusal *why) {
    db_run(db, "BEGIN IMMEDIATE", NO_VALUES);
    json_t *answer =
        operation_write(&(struct operation_context){.db = db},
                        operation_find(command->operation, OPERATION_WRITE), arguments);
    db_run(db, "COMMIT", NO_VALUES);
    const json_t *error = json_object_get(answer, "error");
    bool applied = !db_failed(db) && (!error || refuse(why, json_text_at(error, "code"), NULL, "%s",
                                                       json_text_at(error, "message")));
    json_decref(answer);
    return applied;
}

static bool apply(struct db *db, const struct admin_command *command, const json_t *player,
                  const struct admin_publisher *publisher, FILE *out, struct refusal *why) {
    if (json_bool_at(player, "guest") && !command->for_guests)
        return refuse(why, "account_needed", NULL, "%s is a guest, and must sign up first",
                      json_text_at(player, "name"));
    char password[SECRET_CODE_SIZE] = "", hash[PASSWORD_HASH_SIZE] = "";
    if (command->sets_password) {
        secret_code_generate(password);
        /* The first log-in raises this to the server's own cost. */
        if (!password_hash(password, PASSWORD_LEAST_COST, hash))
            return refuse(why, "busy", NULL, "there is not enough memory to hash a password");
    }
    json_t *arguments = json_pack("{ss ss* sb ss sI}", "player", json_text_at(player, "id"), "role",
                                  command->role, "banned", command->bans, "password_hash", hash,
                                  "at", (json_int_t)time(NULL) * 1000);
    bool in_cluster = db_number(db, "SELECT 1 FROM ledger", NO_VALUES);
    bool applied = false;
    if (in_cluster != (publisher != NULL))
        refuse(why, "bad_setting", "cluster",
               in_cluster ? "this data folder is a cluster's: give the setting \"cluster\" too"
                          : "this data folder is no cluster's: name that of one of its nodes");
    else if (publisher)
        applied = publisher->publish(publisher->self, command->operation, arguments, why);
    else
        applied = write_here(db, command, arguments, why);
    if (applied)
        fprintf(out, "%s %s%s\n", json_text_at(player, "name"), command->outcome, password);
    json_decref(arguments);
    return applied;
}

static bool run(struct db *db, const struct admin_command *command, const char *name,
                const struct admin_publisher *publisher, FILE *out, struct refusal *why) {
    if (!data_file_is_current(db))
        return refuse(why, "older_database", NULL,
                      "start the server once, to upgrade its database");
    if (!command)
        return list_marked_players(db, out);
    json_t *found = players_find(db, name);
    bool done = found ? apply(db, command, json_object_get(found, "player"), publisher, out, why)
                      : refuse_unknown(db, name, why);
    json_decref(found);
    return done;
}

bool maintenance_admin(const char *folder, int word_count, const char *const *words,
                       const struct admin_publisher *publisher, FILE *out, struct refusal *why) {
    const struct admin_command *command = NULL;
    for (size_t i = 0; i < COUNT_OF(commands) && word_count > 0; i++)
        if (text_is_word(words[0], commands[i].word))
            command = &commands[i];
    if (command && word_count != 2)
        return refuse(why, "usage", NULL, "admin %s takes one name; quote it if it has spaces",
                      command->word);
    if (!command && !(word_count == 1 && text_is_word(words[0], "list")))
        return refuse(
            why, "usage", NULL,
            "admin takes list, or promote, demote, reset-password, ban or unban and a name");
    char *path = data_file_path(folder, DATA_FILE_NAME);
    struct db *db = data_file_open(path, DB_WRITE, why);
    bool done = db && run(db, command, command ? words[1] : "", publisher, out, why);
    if (db && db_failed(db))
        data_file_refuse_failure(db, path, why);
    db_close(db);
    free(path);
    return done;
}
