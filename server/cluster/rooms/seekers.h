/* Those who wait to hear where a room is. Each is told from the top of a turn, never from inside
 * the hub.
 */
#ifndef CLUSTER_SEEKERS_H
#define CLUSTER_SEEKERS_H

#include "cluster/shared/node.h"

struct seeker {
    struct seeker *next;
    void (*tell)(struct cluster *cluster, const struct seeker *seeker);
    struct store_reply reply; /* Whatever `tell` needs to find who asked. */
    char code[ROOM_CODE_SIZE];
    char node[ID_SIZE]; /* The answer: "" if no node has the room. */
};

void seekers_add(struct seeker **list, struct seeker seeker);
/* Moves all of `list` to `answered`, with that answer. */
void seekers_answer(struct seeker **list, const char *node, struct seeker **answered);
/* Both empty the list. */
void seekers_tell(struct seeker **answered, struct cluster *cluster);
void seekers_free(struct seeker **list);

#endif
