/* Numbers in what nodes exchange and store. */
#ifndef CLUSTER_LITTLE_ENDIAN_H
#define CLUSTER_LITTLE_ENDIAN_H

#include <stdint.h>

static inline void put_number(char *at, uint64_t number, int bytes) {
    for (int i = 0; i < bytes; i++)
        at[i] = (char)(number >> (8 * i));
}

static inline uint64_t get_number(const char *at, int bytes) {
    uint64_t number = 0;
    for (int i = 0; i < bytes; i++)
        number |= (uint64_t)(uint8_t)at[i] << (8 * i);
    return number;
}

#endif
