// Linux calls that Swift's Glibc module leaves out.
#pragma once

/// Swaps two paths in one step. Returns 0, or -1 with `errno` set.
int riffle_exchange_paths(const char *_Nonnull first, const char *_Nonnull second);

/// The cores that this process may run on, held to its cgroup's CPU quota.
int riffle_usable_cores(void);

/// Makes `malloc` keep freed picture-sized blocks, which saves a page fault for every 4 KB of every frame.
void riffle_keep_freed_memory(void);

/// Asks for huge pages for this thread's heap, if freed memory is kept. Page faults are otherwise a third of one card.
void riffle_use_huge_pages(void);

/// Hands what `malloc` holds unused back to the system.
void riffle_return_freed_memory(void);

/// Gives `malloc` at most `arenas`, each of which keeps at most `bytes` unused at its end.
void riffle_bound_freed_memory(int arenas, int bytes);

/// One of the program's arguments, or NULL just past the last. Swift's own list is empty where /proc is not mounted.
const char *_Nullable riffle_argument(int index);

/// Starts this program again with one argument, a socket for its input, no output and no other open file.
/// It is deaf to SIGHUP, SIGINT and SIGTERM. Returns 0, with the child's id and our end of the socket,
/// or an `errno` code.
int riffle_spawn_self(const char *_Nonnull argument, int *_Nonnull id, int *_Nonnull socket);

/// Holds the process's data to `bytes`, which a later call may raise, and turns core files off.
void riffle_limit_memory(long bytes);

/// The file that `dlopen` loaded for this handle.
const char *_Nullable riffle_library_path(void *_Nonnull library);
