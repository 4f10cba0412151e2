/* The hubs of a cluster's other nodes hear of these changes through upkeep.c. */
#include "api/member_steps.h"

#include "api/admin_writes.h"
#include "api/credentials.h"
#include "api/password.h"
#include "base/names.h"
#include "base/proxy_user.h"

static void find_member(struct call *call, call_step *next) {
    call_query(call, "find_member", json_pack("{ss}", "player", call->subject), next);
}

static bool is_caller(const struct call *call) {
    return strcmp(call->subject, call->player.id) == 0;
}

/* Refuses the call for a guest. */
static bool demand_account(struct call *call, const json_t *found) {
    bool is_guest = json_bool_at(json_object_get(found, "player"), "guest");
    if (is_guest)
        call_fail(call, "account_needed", NULL, "that player is a guest, and must sign up first");
    return !is_guest;
}

/* Takes `arguments`, and adds the player to them. */
static void change_member(struct call *call, const char *kind, const char *operation,
                          json_t *arguments, call_step *next) {
    json_object_set_new(arguments, "player", json_string(call->subject));
    admin_write(call, (struct admin_act){.kind = kind, .player = call->subject}, operation,
                arguments, next);
}

static void on_banned(struct call *call, const json_t *answer) {
    hub_ban_player(call->api->hub, call->subject);
    admin_confirm(call, answer);
}

static void store_ban(struct call *call, const json_t *found) {
    (void)found;
    change_member(call, "ban", "set_banned", json_pack("{sb}", "banned", true), on_banned);
}

void member_ban(struct call *call) {
    if (is_caller(call))
        call_fail(call, "own_account", NULL, "an admin cannot ban themselves");
    else
        find_member(call, store_ban);
}

static void store_unban(struct call *call, const json_t *found) {
    (void)found;
    change_member(call, "unban", "set_banned", json_pack("{sb}", "banned", false), admin_confirm);
}

void member_unban(struct call *call) {
    find_member(call, store_unban);
}

static void on_renamed(struct call *call, const json_t *renamed) {
    struct player player = player_from_json(renamed);
    hub_rename_player(call->api->hub, &player);
    admin_confirm(call, renamed);
}

static void store_name(struct call *call, const json_t *found) {
    struct refusal why;
    struct player old = player_from_json(json_object_get(found, "player")), renamed = old;
    struct admin_act act = {
        .kind = "rename", .player = old.id, .old_name = old.name, .new_name = renamed.name};
    if (name_read(call->input, &renamed, &why))
        admin_write(call, act, "rename_player",
                    json_pack("{so sb}", "player", player_to_json(&renamed), "distinct", true),
                    on_renamed);
    else
        call_refuse(call, &why);
}

void member_rename(struct call *call) {
    find_member(call, store_name);
}

static void store_promotion(struct call *call, const json_t *found) {
    if (demand_account(call, found))
        change_member(call, "promote", "set_role", json_pack("{ss}", "role", "admin"),
                      admin_confirm);
}

void member_promote(struct call *call) {
    find_member(call, store_promotion);
}

static void store_demotion(struct call *call, const json_t *found) {
    if (demand_account(call, found))
        change_member(call, "demote", "set_role", json_pack("{ss}", "role", "player"),
                      admin_confirm);
}

void member_demote(struct call *call) {
    find_member(call, store_demotion);
}

static void on_password_reset(struct call *call, const json_t *answer) {
    (void)answer;
    hub_revoke_player(call->api->hub, call->subject, NULL);
    admin_answer(call, 200, json_pack("{ss}", "password", json_text_at(call->input, "password")));
}

static void store_password(struct call *call, const json_t *hashed) {
    change_member(call, "reset_password", "reset_password",
                  json_pack("{ss}", "password_hash", json_text_at(hashed, "password_hash")),
                  on_password_reset);
}

static void make_password(struct call *call, const json_t *found) {
    if (!demand_account(call, found))
        return;
    char password[SECRET_CODE_SIZE];
    secret_code_generate(password);
    json_object_set_new(call->input, "password", json_string(password));
    credentials_work(call, (struct password_task){.new_field = "password"}, store_password);
}

/* An admin's own takes the old password, and a lost answer here would lock them out. */
void member_reset_password(struct call *call) {
    if (is_caller(call))
        call_fail(call, "own_account", NULL, "change your own password on the account page");
    else
        find_member(call, make_password);
}

static void store_link(struct call *call, const json_t *found) {
    const char *user = json_string_value(json_object_get(call->notes, "user"));
    struct admin_act act = {
        .kind = user ? "link" : "unlink", .player = call->subject, .new_name = user};
    if (is_caller(call) && !json_bool_at(found, "has_password"))
        call_fail(call, "own_account", NULL, "you have no password, so that would lock you out");
    else
        admin_write(call, act, "link_sign_on",
                    json_pack("{ss ss*}", "player", call->subject, "user", user), admin_confirm);
}

void member_link(struct call *call) {
    struct refusal why;
    const char *typed = "";
    char user[PROXY_USER_SIZE];
    if (json_read_text(call->input, "user", REQUIRED, &typed, &why) &&
        proxy_user_read(typed, user, &why)) {
        json_object_set_new(call->notes, "user", json_string(user));
        find_member(call, store_link);
    } else {
        call_refuse(call, &why);
    }
}

void member_unlink(struct call *call) {
    find_member(call, store_link);
}
