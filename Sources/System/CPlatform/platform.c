#define _GNU_SOURCE
#include "platform.h"

#include <fcntl.h>
#include <malloc.h>
#include <sched.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

int riffle_exchange_paths(const char *first, const char *second) {
  return renameat2(AT_FDCWD, first, AT_FDCWD, second, RENAME_EXCHANGE);
}

int riffle_usable_cores(void) {
  cpu_set_t allowed;
  long cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
  FILE *file = fopen("/sys/fs/cgroup/cpu.max", "re");
  if (file) {
    long quota, period;
    if (fscanf(file, "%ld %ld", &quota, &period) == 2 && quota > 0 && period > 0) {
      long granted = (quota + period - 1) / period;
      if (granted < cores) cores = granted;
    }
    fclose(file);
  }
  return (int)cores;
}

void riffle_keep_freed_memory(void) {
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
  // Growing the heap ahead of need costs nothing until it is touched, and lets that part of it have huge pages.
  enum { RESERVE = 31 << 20, PAGE = 4096 };
  char *volatile reserve = malloc(RESERVE);
  if (reserve) madvise((void *)((uintptr_t)reserve & -(uintptr_t)PAGE), RESERVE, MADV_HUGEPAGE);
  free(reserve);
}
