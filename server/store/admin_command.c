/* The words of `nolpan admin`, and the commands that change a player. */
#include "api/invite_code.h"
#include "base/alloc.h"
#include "base/names.h"
#include "base/proxy_user.h"
#include "store/admin_listings.h"
#include "store/players.h"

/* One run of a command. */
struct errand {
    struct admin_shell shell;
    const char *const *words; /* Those after the command's own. */
    int word_count;
    struct player player; /* Whom the first of them names. */
    bool was_banned, was_admin;
};

/* Takes `arguments`, and adds the player to them. */
static bool change_player(const struct errand *errand, const char *kind, const char *operation,
                          json_t *arguments, struct refusal *why) {
    json_object_set_new(arguments, "player", json_string(errand->player.id));
    return admin_shell_write(&errand->shell,
                             (struct admin_act){.kind = kind, .player = errand->player.id},
                             operation, arguments, why);
}

static bool report(const struct errand *errand, const char *outcome, const char *detail) {
    fprintf(errand->shell.out, "%s %s%s\n", errand->player.name, outcome, detail);
    return true;
}

/* It is no refusal, since whoever can run this can also undo it. */
static const char *last_admin_warning(const struct errand *errand) {
    bool was_last =
        errand->was_admin && !errand->was_banned &&
        !db_number(errand->shell.db,
                   "SELECT 1 FROM players WHERE role = 'admin' AND NOT banned AND id != ?",
                   AS_TEXT(errand->player.id));
    return was_last ? "\nNo admin is left; `nolpan admin promote NAME` makes one." : "";
}

static bool promote(const struct errand *errand, struct refusal *why) {
    return change_player(errand, "promote", "set_role", json_pack("{ss}", "role", "admin"), why) &&
           report(errand, "is now an admin", "");
}

static bool demote(const struct errand *errand, struct refusal *why) {
    return change_player(errand, "demote", "set_role", json_pack("{ss}", "role", "player"), why) &&
           report(errand, "is now a player", last_admin_warning(errand));
}

static bool ban(const struct errand *errand, struct refusal *why) {
    return change_player(errand, "ban", "set_banned", json_pack("{sb}", "banned", true), why) &&
           report(errand, "is banned", last_admin_warning(errand));
}

static bool unban(const struct errand *errand, struct refusal *why) {
    return change_player(errand, "unban", "set_banned", json_pack("{sb}", "banned", false), why) &&
           report(errand, errand->was_banned ? "is no longer banned" : "was not banned", "");
}

static bool reset_password(const struct errand *errand, struct refusal *why) {
    char password[SECRET_CODE_SIZE], hash[PASSWORD_HASH_SIZE];
    secret_code_generate(password);
    /* The first log-in raises this to the server's own cost. */
    if (!password_hash(password, PASSWORD_LEAST_COST, hash))
        return refuse(why, "busy", NULL, "there is not enough memory to hash a password");
    return change_player(errand, "reset_password", "reset_password",
                         json_pack("{ss}", "password_hash", hash), why) &&
           report(errand, "has a new password: ", password);
}

static bool rename_player(const struct errand *errand, struct refusal *why) {
    struct player renamed = errand->player;
    json_t *request = json_pack("{ss}", "name", errand->words[1]);
    bool is_valid = request ? name_read(request, &renamed, why)
                            : refuse(why, "bad_field", NULL, "the new name must be UTF-8");
    json_decref(request);
    struct admin_act act = {.kind = "rename",
                            .player = renamed.id,
                            .old_name = errand->player.name,
                            .new_name = renamed.name};
    return is_valid &&
           admin_shell_write(
               &errand->shell, act, "rename_player",
               json_pack("{so sb}", "player", player_to_json(&renamed), "distinct", true), why) &&
           report(errand, "is now named ", renamed.name);
}

static bool link_player(const struct errand *errand, struct refusal *why) {
    char user[PROXY_USER_SIZE];
    struct admin_act act = {.kind = "link", .player = errand->player.id, .new_name = user};
    return proxy_user_read(errand->words[errand->word_count - 1], user, why) &&
           admin_shell_write(&errand->shell, act, "link_sign_on",
                             json_pack("{ss ss}", "player", errand->player.id, "user", user),
                             why) &&
           report(errand, "is now linked to the proxy's user ", user);
}

static bool unlink_player(const struct errand *errand, struct refusal *why) {
    return change_player(errand, "unlink", "link_sign_on", json_object(), why) &&
           report(errand, "is now linked to no user of the proxy", "");
}

static bool revoke_invite(const struct errand *errand, struct refusal *why) {
    char id[INVITE_ID_SIZE];
    invite_code_id(errand->words[0], id);
    text_make_printable(id);
    if (!admin_shell_write(&errand->shell, (struct admin_act){.kind = "revoke", .subject = id},
                           "revoke_invite", json_pack("{ss}", "id", id), why))
        return false;
    fprintf(errand->shell.out, "The invite %s is revoked\n", id);
    return true;
}

#define ONE_NAME "one name; quote it if it has spaces"

static const struct admin_command {
    const char *word, *takes;
    int least_words, most_words;
    enum { FOR_NOBODY, FOR_ANY_PLAYER, FOR_AN_ACCOUNT } target;
    /* It has one of these two. */
    bool (*change)(const struct errand *errand, struct refusal *why);
    void (*list)(const struct admin_shell *shell);
} commands[] = {
    {"list", "nothing more", .list = admin_list_marked_players},
    {"invites", "nothing more", .list = admin_list_invites},
    {"log", "nothing more", .list = admin_list_acts},
    {"revoke", "one invite's id or link", 1, 1, FOR_NOBODY, .change = revoke_invite},
    {"promote", ONE_NAME, 1, 1, FOR_AN_ACCOUNT, .change = promote},
    {"demote", ONE_NAME, 1, 1, FOR_AN_ACCOUNT, .change = demote},
    {"reset-password", ONE_NAME, 1, 1, FOR_AN_ACCOUNT, .change = reset_password},
    {"ban", ONE_NAME, 1, 1, FOR_ANY_PLAYER, .change = ban},
    {"unban", ONE_NAME, 1, 1, FOR_ANY_PLAYER, .change = unban},
    {"rename", "a name and the new one; quote one that has spaces", 2, 2, FOR_ANY_PLAYER,
     .change = rename_player},
    {"link", "a name, and the proxy's user name if that differs", 1, 2, FOR_AN_ACCOUNT,
     .change = link_player},
    {"unlink", ONE_NAME, 1, 1, FOR_AN_ACCOUNT, .change = unlink_player},
};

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

static bool find_target(struct errand *errand, const struct admin_command *command,
                        struct refusal *why) {
    if (command->target == FOR_NOBODY)
        return true;
    json_t *found = players_find(errand->shell.db, errand->words[0]);
    if (!found)
        return refuse_unknown(errand->shell.db, errand->words[0], why);
    errand->player = player_from_json(json_object_get(found, "player"));
    errand->was_banned = json_bool_at(found, "banned");
    errand->was_admin = strcmp(json_text_at(found, "role"), "admin") == 0;
    json_decref(found);
    if (errand->player.guest && command->target == FOR_AN_ACCOUNT)
        return refuse(why, "account_needed", NULL, "%s is a guest, and must sign up first",
                      errand->player.name);
    return true;
}

bool maintenance_admin(const char *folder, int word_count, const char *const *words,
                       const struct admin_publisher *publisher, FILE *out, struct refusal *why) {
    const struct admin_command *command = NULL;
    for (size_t i = 0; i < COUNT_OF(commands) && word_count > 0; i++)
        if (text_is_word(words[0], commands[i].word))
            command = &commands[i];
    if (!command)
        return refuse(why, "usage", NULL,
                      "admin takes list, log, invite, invites or revoke; or promote, demote, "
                      "reset-password, ban, unban, rename, link or unlink and a name");
    struct errand errand = {.shell = {.publisher = publisher, .out = out},
                            .words = words + 1,
                            .word_count = word_count - 1};
    if (errand.word_count < command->least_words || errand.word_count > command->most_words)
        return refuse(why, "usage", NULL, "admin %s takes %s", command->word, command->takes);
    bool done = admin_shell_open(&errand.shell, folder, why) && find_target(&errand, command, why);
    if (done && command->list)
        command->list(&errand.shell);
    else if (done)
        done = command->change(&errand, why);
    return admin_shell_close(&errand.shell, why) && done;
}
