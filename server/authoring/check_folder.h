/* Which games `nolpan game check FOLDER` means: that one, or each in a folder of games. */
#ifndef AUTHORING_CHECK_FOLDER_H
#define AUTHORING_CHECK_FOLDER_H

#include "authoring/check.h"

/* False if any has a fault. */
bool check_folder(const char *path, const struct check_plan *plan);

#endif
