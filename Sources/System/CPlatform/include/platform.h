// Linux calls that Swift's Glibc module leaves out.
#pragma once

/// Swaps two paths in one step. Returns 0, or -1 with `errno` set.
int riffle_exchange_paths(const char *_Nonnull first, const char *_Nonnull second);

/// The cores that this process may run on, held to its cgroup's CPU quota.
int riffle_usable_cores(void);

/// Makes `malloc` keep freed picture-sized blocks, which saves a page fault for every 4 KB of every frame.
void riffle_keep_freed_memory(void);
