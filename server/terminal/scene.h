/* Draws a match of Snake from its JSON view, the same offline and online. */
#ifndef TERMINAL_SCENE_H
#define TERMINAL_SCENE_H

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

enum { SCENE_LINE_SIZE = 320, SCENE_NO_SEAT = -1 };

/* Any of its text may be anyone's. Only `title` and `keys` must be set. */
struct scene {
    const json_t *state;   /* Without one, the players are listed. */
    const json_t *players; /* Each with `seat` and `name`. */
    int seat;
    bool over;
    int64_t starts_in_ms;
    const char *title;  /* Top line. */
    const char *banner; /* Over the board, in place of the countdown or the outcome. */
    const char *keys;   /* Bottom line. */
};

/* False if all it could show is that the window is too small. */
bool scene_draw(const struct scene *scene);

#endif
