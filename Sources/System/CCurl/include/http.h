// One HTTP exchange through libcurl, whose options are variadic and so out of Swift's reach.
#pragma once
#include <stdbool.h>
#include <stddef.h>

/// Is handed a piece of the response. Returns false to end the exchange.
typedef bool (*RiffleHTTPReceiver)(void *_Nonnull context, const char *_Nonnull bytes, size_t count);

typedef struct {
  const char *_Nullable method, *_Nullable url;
  /// `Name: value` lines, ending in NULL.
  const char *_Nullable const *_Nullable headers;
  const void *_Nullable body;
  size_t bodyCount;
  bool hasBody, usesProxy;
  long milliseconds;
  /// Whether to ask for a compressed body, and decode it.
  bool decodes;
  /// The authorities to trust, or NULL for the system's.
  const char *_Nullable certificateFile, *_Nullable certificateFolder;
  void *_Nullable context;
  RiffleHTTPReceiver _Nullable onHeader, onBody;
  /// If set, is asked about each numeric address before a connection is made to it.
  RiffleHTTPReceiver _Nullable onAddress;
} RiffleHTTPRequest;

typedef enum __attribute__((enum_extensibility(closed))) {
  RiffleHTTPOutcomeAnswered,
  RiffleHTTPOutcomeBadURL,
  RiffleHTTPOutcomeTimedOut,
  RiffleHTTPOutcomeFailed,
} RiffleHTTPOutcome;

typedef struct {
  RiffleHTTPOutcome outcome;
  long status;
  /// Why there was no answer, or where a redirect points. The caller frees both.
  char *_Nullable reason, *_Nullable redirect;
} RiffleHTTPResult;

/// Looks up libcurl's functions, and starts it. It must succeed, once, before any other call.
bool riffle_http_bind(void *_Nonnull library);
/// A session, which keeps connections open.
void *_Nullable riffle_http_open(void);
/// An HTTP date in seconds since 1970, or -1. A session must have been opened before.
long riffle_http_date(const char *_Nonnull text);
void riffle_http_close(void *_Nonnull session);
RiffleHTTPResult riffle_http_send(void *_Nonnull session, const RiffleHTTPRequest *_Nonnull request);
