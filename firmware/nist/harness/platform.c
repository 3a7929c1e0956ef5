/* The board, as outside code sees it: a source of random bytes, and pqm4's HAL with no serial line
 * or timer behind it. */
#include "services.h"

#include "hal.h"

#pragma weak pqkit_nist_draw

#if PQKIT_WIDE_RANDOM_LENGTH
typedef unsigned long long random_length;
#else
typedef size_t random_length;
#endif

/* For code that declares the function itself, or through a header of its own. */
int randombytes(uint8_t *out, random_length length) {
    return pqkit_nist_draw(out, (size_t)length);
}

/* For code that includes the lab's randombytes.h, or PQClean's. */
int PQCLEAN_randombytes(uint8_t *out, size_t length) {
    return pqkit_nist_draw(out, length);
}

__attribute__((weak)) void hal_send_str(const char *text) {
    (void)text;
}

__attribute__((weak)) uint64_t hal_get_time(void) {
    return 0;
}
