/* A seeded ChaCha20 stream. Stored matches depend on its exact output: never change it. */
#ifndef BASE_RNG_H
#define BASE_RNG_H

#include <stddef.h>
#include <stdint.h>

enum { RNG_SEED_SIZE = 32, RNG_BLOCK_SIZE = 64 };

struct rng {
    uint8_t seed[RNG_SEED_SIZE], block[RNG_BLOCK_SIZE];
    uint64_t next_block;
    size_t used;
};

void rng_seed(struct rng *rng, const uint8_t seed[RNG_SEED_SIZE]);
/* For tests and benchmarks. */
void rng_seed_number(struct rng *rng, uint64_t number);
/* Seeds `child` from this stream, to hand it to another thread. */
void rng_split(struct rng *rng, struct rng *child);

void rng_fill(struct rng *rng, void *bytes, size_t count);
uint32_t rng_next(struct rng *rng);
/* Unbiased, from 0 to bound - 1. */
uint32_t rng_below(struct rng *rng, uint32_t bound);

#endif
