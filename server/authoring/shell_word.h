/* A path within a command that is printed for someone to copy. */
#ifndef AUTHORING_SHELL_WORD_H
#define AUTHORING_SHELL_WORD_H

#include "base/buffer.h"

/* Quoted if a shell needs that, and fit for a terminal. Gives the text of `out`. */
const char *shell_word(const char *path, struct buffer *out);

#endif
