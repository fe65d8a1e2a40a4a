#define _GNU_SOURCE
#include "platform.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <malloc.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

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

static bool keeps_freed_memory;

void riffle_keep_freed_memory(void) {
  keeps_freed_memory = true;
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
  riffle_use_huge_pages();
}

void riffle_use_huge_pages(void) {
  if (!keeps_freed_memory) return;
  // Growing the heap ahead of need costs nothing until it is touched, and lets that part of it have huge pages.
  enum { RESERVE = 31 << 20, PAGE = 4096, HUGE_PAGE = 2 << 20, COLLAPSE = 25 };
  char *volatile reserve = malloc(RESERVE);
  // A thread's heap starts on a huge page, of which it has touched a little. Linux 6.1 can still make that one huge.
  bool is_main = gettid() == getpid();
  void *start = (void *)((uintptr_t)reserve & -(uintptr_t)(is_main ? PAGE : HUGE_PAGE));
  if (reserve) madvise(start, RESERVE, MADV_HUGEPAGE);
  if (reserve && !is_main) madvise(start, HUGE_PAGE, COLLAPSE);
  free(reserve);
}

void riffle_return_freed_memory(void) { malloc_trim(0); }

void riffle_bound_freed_memory(int arenas, int bytes) {
  keeps_freed_memory = false;
  mallopt(M_ARENA_MAX, arenas);
  mallopt(M_TRIM_THRESHOLD, bytes);
}

static char **program_arguments;

// glibc gives constructors the arguments of `main`.
__attribute__((constructor)) static void keep_arguments(int, char **arguments) { program_arguments = arguments; }

const char *riffle_argument(int index) { return program_arguments[index]; }

int riffle_spawn_self(const char *argument, int *id, int *socket) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) return errno;
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, ends[1], STDIN_FILENO);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
  posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
  // A terminal or a service manager signals the whole group, while the parent may yet want its answer.
  sigset_t stops;
  sigemptyset(&stops);
  sigaddset(&stops, SIGHUP);
  sigaddset(&stops, SIGINT);
  sigaddset(&stops, SIGTERM);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &stops);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
  char *arguments[] = {program_invocation_name, (char *)argument, NULL};
  // This path leads to the running program even after an upgrade has replaced its file.
  int code = posix_spawn(id, "/proc/self/exe", &files, &attributes, arguments, environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  close(ends[1]);
  if (code != 0) close(ends[0]);
  *socket = ends[0];
  return code;
}

void riffle_limit_memory(long bytes) {
  struct rlimit data;
  if (getrlimit(RLIMIT_DATA, &data) == 0) {
    data.rlim_cur = (rlim_t)bytes < data.rlim_max ? (rlim_t)bytes : data.rlim_max;
    setrlimit(RLIMIT_DATA, &data);
  }
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
}

const char *riffle_library_path(void *library) {
  struct link_map *map;
  return dlinfo(library, RTLD_DI_LINKMAP, &map) == 0 ? map->l_name : NULL;
}
