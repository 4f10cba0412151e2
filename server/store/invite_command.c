/* `nolpan admin invite`. */
#include "api/invite_code.h"
#include "base/json_read.h"
#include "base/log.h"
#include "store/admin_shell.h"
#include "store/data_file.h"

#include <stdlib.h>
#include <unistd.h>

enum { WAIT_MS = 100, WAIT_TRIES = 50 };

/* What is not a number stays text, for the check that the API's requests get too. */
static json_t *read_value(const char *key, const char *text) {
    char *end = NULL;
    long long number = strtoll(text, &end, 10);
    return end == text || *end || strcmp(key, "note") == 0 ? json_string(text)
                                                           : json_integer(number);
}

static bool read_term(const char *word, json_t *request, struct refusal *why) {
    static const char *const keys[] = {"uses", "days", "note", NULL};
    const char *equals = strchr(word, '=');
    char name[16];
    text_copy(name, sizeof name, word);
    name[strcspn(name, "=")] = '\0';
    for (const char *const *key = keys; equals && *key; key++)
        if (text_is_word(name, *key))
            return json_object_set_new(request, *key, read_value(*key, equals + 1)) == 0 ||
                   refuse(why, "usage", NULL, "%s must be UTF-8", *key);
    return refuse(why, "usage", NULL,
                  "admin invite takes uses=N, days=N and note=TEXT, not \"%.60s\"", word);
}

/* As invite_code_make, from the command's words. */
static json_t *make_from_words(int word_count, const char *const *words,
                               char code[SECRET_CODE_SIZE], struct refusal *why) {
    json_t *request = json_object();
    bool read = true;
    for (int i = 0; i < word_count && read; i++)
        read = read_term(words[i], request, why);
    json_t *invite = read ? invite_code_make(request, code, why) : NULL;
    json_decref(request);
    if (!invite)
        text_copy(why->code, sizeof why->code, "usage");
    return invite;
}

static bool make_database(const char *folder, struct refusal *why) {
    if (!data_file_create(folder, why))
        return false;
    /* Run without the server's settings, it fills a folder that no server reads. */
    char *whole = realpath(folder, NULL);
    log_warning("made a new database in %s; the invite works on a server with that data folder",
                whole ? whole : folder);
    free(whole);
    return true;
}

static bool is_being_made(const char *path, bool in_cluster) {
    struct refusal why;
    struct db *db = db_open(path, DB_READ, &why);
    bool unfinished =
        db &&
        !db_number(db, in_cluster ? "SELECT 1 FROM ledger" : "PRAGMA user_version", NO_VALUES);
    db_close(db);
    return unfinished;
}

/* A script may run this just as it starts the server. */
static void wait_for_first_start(const char *path, bool in_cluster) {
    for (int tries = 0; tries < WAIT_TRIES && is_being_made(path, in_cluster); tries++)
        sqlite3_sleep(WAIT_MS);
}

/* The first invite may come before the first start. */
static bool provide_database(const char *folder, bool in_cluster, struct refusal *why) {
    char *path = data_file_path(folder, DATA_FILE_NAME);
    bool exists = access(path, F_OK) == 0;
    bool provided =
        exists ||
        (in_cluster
             ? refuse(why, "cannot_open", NULL,
                      "%s has no database yet; start that node first, or check --data", folder)
             : make_database(folder, why));
    if (provided)
        wait_for_first_start(path, in_cluster);
    free(path);
    return provided;
}

bool maintenance_invite(const char *folder, const char *home, int word_count,
                        const char *const *words, const struct admin_publisher *publisher,
                        FILE *out, struct refusal *why) {
    char code[SECRET_CODE_SIZE];
    json_t *invite = make_from_words(word_count, words, code, why);
    struct admin_act act = {.kind = "invite", .subject = json_text_at(invite, "id")};
    struct admin_shell shell = {.publisher = publisher, .out = out};
    bool made = invite && provide_database(folder, publisher, why) &&
                admin_shell_open(&shell, folder, why) &&
                admin_shell_write(&shell, act, "add_invite", json_incref(invite), why);
    if (made)
        fprintf(out, "%s?invite=%s\n", home, code);
    json_decref(invite);
    return admin_shell_close(&shell, why) && made;
}
