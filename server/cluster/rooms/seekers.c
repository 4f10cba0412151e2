#include "cluster/rooms/seekers.h"

#include "base/alloc.h"

#include <stdlib.h>

void seekers_add(struct seeker **list, struct seeker seeker) {
    seeker.next = *list;
    *list = memcpy(alloc_zeroed(1, sizeof seeker), &seeker, sizeof seeker);
}

void seekers_answer(struct seeker **list, const char *node, struct seeker **answered) {
    while (*list) {
        struct seeker *seeker = *list;
        *list = seeker->next;
        text_copy(seeker->node, sizeof seeker->node, node);
        seeker->next = *answered;
        *answered = seeker;
    }
}

void seekers_tell(struct seeker **answered, struct cluster *cluster) {
    struct seeker *list = *answered;
    *answered = NULL;
    for (const struct seeker *seeker = list; seeker; seeker = seeker->next)
        seeker->tell(cluster, seeker);
    seekers_free(&list);
}

void seekers_free(struct seeker **list) {
    while (*list) {
        struct seeker *seeker = *list;
        *list = seeker->next;
        free(seeker);
    }
}
