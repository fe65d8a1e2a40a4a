// Builds a loop twice, for the baseline and for AVX2, and picks one at run time.
// Both come from one source in exact arithmetic, so they give the same bytes.
#pragma once
#include <stdbool.h>

/// Whether the AVX2 builds run: the CPU has it and BMI2, and `RIFFLE_BASELINE_CPU` is not set.
bool riffle_uses_avx2(void);

#define RIFFLE_INLINE static inline __attribute__((always_inline))

/// Defines `void name parameters` from `RIFFLE_INLINE void name##_body parameters`.
#if defined(__x86_64__)
#define RIFFLE_DISPATCH(name, parameters, arguments)                                            \
  __attribute__((target("avx2,bmi2"))) static void name##_avx2 parameters { name##_body arguments; } \
  void name parameters { riffle_uses_avx2() ? name##_avx2 arguments : name##_body arguments; }
#else
#define RIFFLE_DISPATCH(name, parameters, arguments) \
  void name parameters { name##_body arguments; }
#endif
