/* A drop-in's view and pictures, at games/ID/EDITION/PATH: from memory while that edition is
 * offered, and else from the store.
 */
#ifndef API_GAME_FILES_H
#define API_GAME_FILES_H

#include "api/call.h"

/* Its call's subject is "ID/EDITION/PATH". */
extern const struct route game_file_route;

#endif
