/* `nolpan game dev`: a throw-away server for one game's folder, with a page of all its seats. */
#ifndef APP_GAME_DEV_H
#define APP_GAME_DEV_H

/* `words` are those after "dev", and end with NULL. Returns the exit status. */
int game_dev_main(char **words);

#endif
