#include "authoring/check_folder.h"

#include "base/text.h"
#include "games/dropin/folder_disk.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static const char *join(const char *folder, const char *name, struct buffer *path) {
    path->length = 0;
    buffer_printf(path, "%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/", name);
    return buffer_text(path);
}

static bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool check_folder(const char *path, const struct check_plan *plan) {
    struct dirent **entries = NULL;
    int count = folder_is_meant_as_game(path) ? 0 : scandir(path, &entries, NULL, alphasort);
    int games = 0;
    struct buffer inner = {0}, faulty = {0};
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (!folder_passes_over(name) && is_folder(join(path, name, &inner))) {
            if (!check_game(inner.data, plan))
                buffer_printf(&faulty, "%s%s", faulty.length ? ", " : "", name);
            games++;
            putchar('\n');
            fflush(stdout);
        }
        free(entries[i]);
    }
    bool sound = games ? !faulty.length : check_game(path, plan);
    if (faulty.length) {
        buffer_text(&faulty);
        text_make_printable(faulty.data);
        fprintf(stderr, "Faults were found in: %s\n", faulty.data);
    } else if (games) {
        printf("Checked %d %s. No view.js was run: see each with nolpan game dev.\n", games,
               games == 1 ? "game" : "games");
    }
    buffer_free(&inner);
    buffer_free(&faulty);
    free((void *)entries);
    return sound;
}
