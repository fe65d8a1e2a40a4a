// libpq, loaded on first use: linking it would add 5 ms to every start of the program.
#pragma once
#include <dlfcn.h>
#include <stdbool.h>
#if __has_include(<postgresql/libpq-fe.h>)
#include <postgresql/libpq-fe.h>
#else
#include <libpq-fe.h>
#endif

#define RIFFLE_LIBPQ_FUNCTIONS(X)                                                                               \
  X(clear) X(connectdbParams) X(conninfoFree) X(conninfoParse) X(consumeInput) X(errorMessage) X(exec)          \
  X(execPrepared) X(finish) X(freemem) X(ftype) X(getisnull) X(getlength) X(getvalue) X(nfields) X(notifies)    \
  X(ntuples) X(prepare) X(resultErrorField) X(resultStatus) X(setNoticeProcessor) X(socket) X(status)

/// libpq's functions, without their `PQ` prefix.
typedef struct {
#define X(name) __typeof__(PQ##name) *name;
  RIFFLE_LIBPQ_FUNCTIONS(X)
#undef X
} LibPQ;

/// Fills in `functions`. False if the library lacks one.
static inline bool riffle_bind_libpq(void *library, LibPQ *functions) {
#define X(name) if (!(functions->name = (__typeof__(PQ##name) *)dlsym(library, "PQ" #name))) return false;
  RIFFLE_LIBPQ_FUNCTIONS(X)
#undef X
  return true;
}
