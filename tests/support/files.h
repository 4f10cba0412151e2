/* Files that tests read. */
#ifndef TESTS_SUPPORT_FILES_H
#define TESTS_SUPPORT_FILES_H

#include "base/buffer.h"

/* Appends all of it, or fails the test. */
void files_read(const char *path, struct buffer *contents);

#endif
