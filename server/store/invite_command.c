/* `nolpan admin invite`. */
#include "api/invite_code.h"
#include "base/json_read.h"
#include "store/admin_shell.h"
#include "store/data_file.h"

#include <stdlib.h>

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
static json_t *make_from_words(const struct admin_shell *shell, char code[SECRET_CODE_SIZE],
                               struct refusal *why) {
    json_t *request = json_object();
    bool read = true;
    for (int i = 0; i < shell->word_count && read; i++)
        read = read_term(shell->words[i], request, why);
    json_t *invite = read ? invite_code_make(request, code, why) : NULL;
    json_decref(request);
    if (!invite)
        text_copy(why->code, sizeof why->code, "usage");
    return invite;
}

static bool make_invite(const struct admin_shell *shell, struct refusal *why) {
    char code[SECRET_CODE_SIZE];
    json_t *invite = make_from_words(shell, code, why);
    struct admin_act act = {.kind = "invite", .subject = json_text_at(invite, "id")};
    if (!invite || !admin_shell_write(shell, act, "add_invite", invite, why))
        return false;
    fprintf(shell->out, "%s?invite=%s\n", shell->home, code);
    return true;
}

bool maintenance_invite(const char *folder, const char *home, int word_count,
                        const char *const *words, const struct admin_publisher *publisher,
                        FILE *out, struct refusal *why) {
    struct admin_shell shell = {
        .publisher = publisher, .home = home, .out = out, .words = words, .word_count = word_count};
    return admin_shell_run(shell, folder, make_invite, why);
}
