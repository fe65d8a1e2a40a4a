#include "dispatch.h"

#include <stdlib.h>

static bool uses_avx2;

__attribute__((constructor)) static void detect_cpu(void) {
#if defined(__x86_64__)
  __builtin_cpu_init();
  uses_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") && !getenv("RIFFLE_BASELINE_CPU");
#endif
}

bool riffle_uses_avx2(void) { return uses_avx2; }
