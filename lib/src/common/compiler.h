/* The few things that C11 cannot say. */
#ifndef PQKIT_COMMON_COMPILER_H
#define PQKIT_COMMON_COMPILER_H

#if defined(__GNUC__) || defined(__clang__)
#define PQKIT_NOINLINE __attribute__((noinline))
#define PQKIT_INLINE static inline __attribute__((always_inline, unused))
#else
#define PQKIT_NOINLINE
#define PQKIT_INLINE static inline
#endif

/* Range contracts. They branch on secrets, so they exist only in test builds. */
#ifdef PQKIT_DEBUG
#include <assert.h>
#define PQKIT_ASSERT(condition) assert(condition)
#else
#define PQKIT_ASSERT(condition) ((void)0)
#endif

#endif
