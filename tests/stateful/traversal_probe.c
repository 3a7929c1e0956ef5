/* Runs the real traversal on a toy scheme whose nodes name their own places. With nothing to hash,
 * it can visit every index of tall trees, and check every node of every path. */
#include <string.h>

#include "stateful/traversal.h"

enum { WRONG_CHILDREN = 1, WRONG_PATH, WRONG_ROOT, WRONG_CERTIFICATE, WRONG_SHAPE };

typedef struct {
    uint64_t most_leaves;
    uint64_t most_parents;
    uint64_t index; /* the last that was visited */
} report;

static unsigned leaves, parents;
static int fault;

static uint64_t name(unsigned level, unsigned height, uint64_t index) {
    return 1 + (index << 9 | height << 4 | level);
}

static bool is(const uint8_t *node, uint64_t expected) {
    return memcmp(node, &expected, sizeof expected) == 0;
}

static void write(uint8_t *node, uint64_t value) {
    memcpy(node, &value, sizeof value);
}

static bool measure(pqkit_stateful_info *info, const key_shape *shape, const signer *with) {
    (void)info, (void)shape, (void)with;
    return true;
}

static unsigned chains(unsigned n, unsigned width) {
    (void)n, (void)width;
    return 1;
}

static void leaf(uint8_t *out, const key_view *key, unsigned level, uint64_t position) {
    (void)key;
    leaves++;
    write(out, name(level, 0, position));
}

static void parent(uint8_t *out, const uint8_t *left, const uint8_t *right, unsigned height,
                   const key_view *key, unsigned level, uint64_t position) {
    (void)key;
    const uint64_t index = position >> (height + 1);
    parents++;
    if (!is(left, name(level, height, 2 * index)) ||
        !is(right, name(level, height, 2 * index + 1))) {
        fault = WRONG_CHILDREN;
    }
    write(out, name(level, height + 1, index));
}

/* A one-time key must sign its own tree, and so no other. */
static void certify(uint8_t *out, const key_view *key, unsigned level, uint64_t position) {
    const unsigned below = level + 1;
    if (!is(pqkit_stateful_root(key, below),
            name(below, key->shape.level[below].height, position))) {
        fault = WRONG_ROOT;
    }
    write(out, name(level, 0, position));
}

static void check_level(const key_view *key, unsigned level, uint64_t position) {
    uint8_t path[25 * sizeof(uint64_t)];
    pqkit_stateful_write_path(path, key, level, position);
    for (unsigned height = 0; height < key->shape.level[level].height; height++) {
        if (!is(path + height * sizeof(uint64_t), name(level, height, (position >> height) ^ 1))) {
            fault = WRONG_PATH;
        }
    }
    if (level + 1 < key->shape.levels &&
        !is(pqkit_stateful_certificate(key, level), name(level, 0, position))) {
        fault = WRONG_CERTIFICATE;
    }
}

int walk(report *out, uint8_t *bytes, size_t length, const uint8_t *heights, size_t levels) {
    static const signing_scheme TOY = {
        .measure = measure, .chains = chains, .leaf = leaf, .parent = parent, .certify = certify};
    static const signer WITH = {&TOY, NULL, NULL};
    key_shape shape = {sizeof(uint64_t), (uint8_t)levels, {{0, 0}}};
    key_view key;
    for (size_t level = 0; level < levels; level++) {
        shape.level[level].height = heights[level];
    }
    if (!pqkit_stateful_plan(&key, &shape, &WITH) || length != key.info.secret_key_bytes) {
        return WRONG_SHAPE;
    }
    key.bytes = bytes;
    fault = 0;
    *out = (report){0, 0, 0};
    pqkit_stateful_build(&key);
    for (uint64_t index = 0; index < key.info.signatures_left && fault == 0; index++) {
        leaves = parents = 0;
        if (index > 0) {
            pqkit_stateful_advance(&key, index);
        }
        for (unsigned level = 0; level < levels; level++) {
            check_level(&key, level, position_at(&key, level, index));
        }
        out->most_leaves = leaves > out->most_leaves ? leaves : out->most_leaves;
        out->most_parents = parents > out->most_parents ? parents : out->most_parents;
        out->index = index;
    }
    return fault;
}
