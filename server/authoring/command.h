/* `nolpan game`: the tools of a game's author. */
#ifndef AUTHORING_COMMAND_H
#define AUTHORING_COMMAND_H

#define AUTHORING_USAGE                                                                            \
    "  game new FOLDER            write a small game of your own, ready to play and edit\n"        \
    "  game dev FOLDER            play it with every seat in one page, reloading on save\n"        \
    "  game check FOLDER          play thousands of random matches, and report what fails\n"

/* Takes the words after "game", and gives the exit status. */
int authoring_main(int count, char *const *words);

#endif
