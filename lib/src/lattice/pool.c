#include "lattice/pool.h"

#include <string.h>

enum { ALL_WAYS = (1 << KECCAK_WAYS) - 1 };

#define LAST_PADDING_BIT ((uint64_t)1 << 63)

PQKIT_INLINE bool is_busy(const sponge_pool *pool, size_t way) {
    return (pool->busy >> way & 1) != 0;
}

/* Fills the way's block from its hash's input. Returns whether a permutation is due. */
static bool feed(sponge_pool *pool, size_t way) {
    pool_task *task = &pool->tasks[way];
    pqkit_sponge *sponge = task->out;
    const size_t rate = sponge->rate / KECCAK_LANE_BYTES;
    const size_t first = sponge->position / KECCAK_LANE_BYTES;
    const size_t lanes = task->count < rate - first ? task->count : rate - first;
    keccak_batch_xor_lanes(&pool->batch, way, first, task->in, lanes);
    task->in += lanes * KECCAK_LANE_BYTES;
    task->count -= lanes;
    if (first + lanes < rate) {
        if (!task->ends) {
            sponge->position = (uint8_t)((first + lanes) * KECCAK_LANE_BYTES);
            return false;
        }
        pool->batch.lanes[first + lanes][way] ^= sponge->suffix;
        pool->batch.lanes[rate - 1][way] ^= LAST_PADDING_BIT;
        sponge->phase = SPONGE_SQUEEZING;
    }
    sponge->position = 0;
    return true;
}

static void advance_hash(sponge_pool *pool, size_t way) {
    pqkit_sponge *sponge = pool->tasks[way].out;
    if (sponge->phase == SPONGE_SQUEEZING || !feed(pool, way)) {
        PQKIT_UNROLL(25)
        for (size_t i = 0; i < KECCAK_LANES; i++) {
            sponge->state.lanes[i] = pool->batch.lanes[i][way];
        }
        pool->busy &= ~(1U << way);
    }
}

/* Moves the tasks to the first ways, since a batch may charge by the way. Returns their number. */
static size_t close_gaps(sponge_pool *pool) {
    while ((pool->busy & (pool->busy + 1)) != 0) {
        const unsigned gap = (unsigned)__builtin_ctz(~pool->busy);
        const unsigned last = 31 - (unsigned)__builtin_clz(pool->busy);
        for (size_t i = 0; i < KECCAK_LANES; i++) {
            pool->batch.lanes[i][gap] = pool->batch.lanes[i][last];
        }
        pool->tasks[gap] = pool->tasks[last];
        pool->busy ^= 1U << gap | 1U << last;
    }
    return (size_t)__builtin_ctz(~pool->busy);
}

static void step(sponge_pool *pool) {
    const size_t count = close_gaps(pool);
    pool->permute(&pool->batch, count);
    bool is_extracted = false;
    for (size_t way = 0; way < count; way++) {
        pool_task *task = &pool->tasks[way];
        if (task->read == NULL) {
            advance_hash(pool, way);
            continue;
        }
        if (!is_extracted) {
            pqkit_keccak_batch_extract(pool->blocks[0], POOL_BLOCK_BYTES, &pool->batch,
                                       SHAKE128_RATE / KECCAK_LANE_BYTES);
            is_extracted = true;
        }
        task->count = task->read(task->out, task->count, pool->blocks[way]);
        if (task->count == READ_ENOUGH) {
            pool->busy &= ~(1U << way);
        }
    }
}

static size_t claim_way(sponge_pool *pool) {
    while (pool->busy == ALL_WAYS) {
        step(pool);
    }
    const size_t way = (size_t)__builtin_ctz(~pool->busy);
    pool->busy |= 1U << way;
    return way;
}

void pqkit_pool_init(sponge_pool *pool) {
    memset(pool, 0, sizeof *pool);
    pool->permute = pqkit_keccak_batch_choose();
}

void pqkit_pool_sample(sponge_pool *pool, void *out, const xof_family *family, size_t nonce,
                       size_t stage) {
    const size_t way = claim_way(pool);
    const size_t seed_lanes = family->seed_bytes / KECCAK_LANE_BYTES;
    uint64_t (*lanes)[KECCAK_WAYS] = pool->batch.lanes;
    PQKIT_UNROLL(21)
    for (size_t i = 4; i < KECCAK_LANES; i++) {
        lanes[i][way] = 0;
    }
    for (size_t i = 0; i < seed_lanes; i++) {
        lanes[i][way] = load_le64(family->seed + (i * KECCAK_LANE_BYTES));
    }
    lanes[seed_lanes][way] = nonce | (uint64_t)SHAKE_SUFFIX << (8 * family->nonce_bytes);
    lanes[(family->rate / KECCAK_LANE_BYTES) - 1][way] = LAST_PADDING_BIT;
    pool->tasks[way] = (pool_task){.stage = stage, .read = family->read, .out = out};
}

static bool is_absorbing_into(const sponge_pool *pool, const pqkit_sponge *sponge) {
    bool found = false;
    for (size_t way = 0; way < KECCAK_WAYS; way++) {
        found |= is_busy(pool, way) && pool->tasks[way].out == sponge;
    }
    return found;
}

void pqkit_pool_finish_hash(sponge_pool *pool, const pqkit_sponge *sponge) {
    while (is_absorbing_into(pool, sponge)) {
        step(pool);
    }
}

void pqkit_pool_absorb(sponge_pool *pool, pqkit_sponge *sponge, const uint8_t *in, size_t length,
                       bool ends) {
    pqkit_pool_finish_hash(pool, sponge);
    PQKIT_ASSERT(sponge->phase == SPONGE_ABSORBING);
    PQKIT_ASSERT((sponge->position | length) % KECCAK_LANE_BYTES == 0);
    const size_t way = claim_way(pool);
    PQKIT_UNROLL(25)
    for (size_t i = 0; i < KECCAK_LANES; i++) {
        pool->batch.lanes[i][way] = sponge->state.lanes[i];
    }
    pool->tasks[way] = (pool_task){LAST_STAGE, NULL, sponge, length / KECCAK_LANE_BYTES, in, ends};
    advance_hash(pool, way);
}

static bool has_work_up_to(const sponge_pool *pool, size_t stage) {
    bool found = false;
    for (size_t way = 0; way < KECCAK_WAYS; way++) {
        found |= is_busy(pool, way) && pool->tasks[way].stage <= stage;
    }
    return found;
}

void pqkit_pool_finish(sponge_pool *pool, size_t stage) {
    while (has_work_up_to(pool, stage)) {
        step(pool);
    }
}
