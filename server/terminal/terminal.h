/* `nolpan snake`: Snake in a terminal, offline or in a server's room. */
#ifndef TERMINAL_TERMINAL_H
#define TERMINAL_TERMINAL_H

/* `argv` holds the words after `snake`. Returns the exit status. */
int terminal_snake_main(int argc, char **argv);

#endif
