/* Floating-point code: a chaotic map magnifies any wrong last bit. */
#include <stdint.h>

enum { COUNT = 256 };

static float newton_root(float x) {
    float root = x > 1 ? x : 1;
    for (int i = 0; i < 12; i++) {
        root = 0.5F * (root + x / root);
    }
    return root;
}

static int escape_time(float real, float imaginary) {
    float x = 0;
    float y = 0;
    int time = 0;
    for (; time < 20 && x * x + y * y <= 4; time++) {
        float next_x = x * x - y * y + real;
        y = 2 * x * y + imaginary;
        x = next_x;
    }
    return time;
}

uint32_t workload(float results[COUNT], uint32_t seed) {
    float x = (float)(seed % 1000 + 1) / 1024;
    float dwindling = 1;
    uint32_t digest = 0;
    for (int i = 0; i < COUNT; i++) {
        x = 3.99F * x * (1 - x);
        dwindling *= -x; /* through the subnormals to zero */
        results[i] = i % 2 ? dwindling : newton_root(x * (float)i);
        digest = digest * 31 + (uint32_t)(x * 65536) + (uint32_t)(int32_t)(results[i] * -1000);
        digest += (uint32_t)escape_time(x - 1, __builtin_fabsf(results[i]) / 16);
    }
    return digest;
}
