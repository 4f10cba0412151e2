#include "base/rng.h"

#include <assert.h>
#include <sodium.h>
#include <string.h>

void rng_seed(struct rng *rng, const uint8_t seed[RNG_SEED_SIZE]) {
    *rng = (struct rng){.used = RNG_BLOCK_SIZE};
    memcpy(rng->seed, seed, RNG_SEED_SIZE);
}

void rng_seed_number(struct rng *rng, uint64_t number) {
    uint8_t seed[RNG_SEED_SIZE] = {0};
    for (size_t i = 0; i < sizeof number; i++)
        seed[i] = (uint8_t)(number >> (8 * i));
    rng_seed(rng, seed);
}

void rng_split(struct rng *rng, struct rng *child) {
    uint8_t seed[RNG_SEED_SIZE];
    rng_fill(rng, seed, sizeof seed);
    rng_seed(child, seed);
}

static uint8_t next_byte(struct rng *rng) {
    if (rng->used == RNG_BLOCK_SIZE) {
        /* randombytes_buf_deterministic would restart on each call, hence the block counter. */
        static const uint8_t zeros[RNG_BLOCK_SIZE];
        crypto_stream_chacha20_xor_ic(rng->block, zeros, RNG_BLOCK_SIZE, zeros, rng->next_block++,
                                      rng->seed);
        rng->used = 0;
    }
    return rng->block[rng->used++];
}

void rng_fill(struct rng *rng, void *bytes, size_t count) {
    for (size_t i = 0; i < count; i++)
        ((uint8_t *)bytes)[i] = next_byte(rng);
}

uint32_t rng_next(struct rng *rng) {
    uint32_t value = 0;
    for (int shift = 0; shift < 32; shift += 8)
        value |= (uint32_t)next_byte(rng) << shift;
    return value;
}

uint32_t rng_below(struct rng *rng, uint32_t bound) {
    assert(bound > 0);
    uint32_t biased_below = (0 - bound) % bound;
    uint32_t value;
    do
        value = rng_next(rng);
    while (value < biased_below);
    return value % bound;
}
