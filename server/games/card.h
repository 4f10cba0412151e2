/* For a game written in C: its `card`, as JSON that needs no escapes. */
#ifndef GAMES_CARD_H
#define GAMES_CARD_H

#define GAME_CARD(...) #__VA_ARGS__

#endif
