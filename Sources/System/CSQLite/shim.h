// SQLite, loaded on first use: only the queue needs it, and linking it would slow every start.
#pragma once
#include <dlfcn.h>
#include <sqlite3.h>
#include <stdbool.h>

#define RIFFLE_SQLITE_FUNCTIONS(X) \
  X(bind_blob64) X(bind_int64) X(bind_null) X(bind_text64) X(bind_zeroblob) X(busy_handler) X(clear_bindings) \
  X(close) X(column_blob) X(column_bytes) X(column_count) X(column_int64) X(column_type) X(errmsg) X(exec) \
  X(file_control) X(finalize) X(get_autocommit) X(open_v2) X(prepare_v3) X(reset) X(step)

/// SQLite's functions, without their prefix.
typedef struct {
#define X(name) __typeof__(sqlite3_##name) *name;
  RIFFLE_SQLITE_FUNCTIONS(X)
#undef X
} LibSQLite;

/// Fills in `functions`. False if the library lacks one.
static inline bool riffle_bind_sqlite(void *library, LibSQLite *functions) {
#define X(name) if (!(functions->name = (__typeof__(sqlite3_##name) *)dlsym(library, "sqlite3_" #name))) return false;
  RIFFLE_SQLITE_FUNCTIONS(X)
#undef X
  return true;
}
