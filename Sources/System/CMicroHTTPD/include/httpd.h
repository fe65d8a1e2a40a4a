// libmicrohttpd with a thread for each connection. Its options are variadic, and so out of Swift's reach.
#pragma once
#include <stdbool.h>
#include <stddef.h>

#pragma clang assume_nonnull begin

/// What the daemon calls. `peer` is what `onOpen` returned, and `exchange` is good until the call returns.
typedef struct {
  void *context;
  void *_Nonnull (*_Nonnull onOpen)(void *context, int socket);
  /// Comes before the socket is closed.
  void (*onClose)(void *peer);
  /// Starts a request, with its path and query as they were sent.
  void (*onTarget)(void *peer, const char *target);
  /// Comes once with the headers, once for each piece of the body, and once at the end. False drops the connection.
  bool (*onProgress)(void *peer, void *exchange, const char *method, const char *_Nullable piece, size_t count);
  /// Fills `buffer` with the response's body from `offset` on, and returns the count.
  size_t (*onRead)(void *peer, size_t offset, void *buffer, size_t capacity);
  /// Ends a request, answered or not.
  void (*onFinish)(void *peer);
} RiffleHTTPDCallbacks;

/// Looks up the library's functions. It must succeed, once, before any other call.
bool riffle_httpd_bind(void *library);
/// Serves a listening socket, which stays the caller's if this fails. `callbacks` must outlive the daemon.
void *_Nullable riffle_httpd_start(int socket, unsigned connectionLimit, const RiffleHTTPDCallbacks *callbacks);
/// Accepts no more connections, and gives the listening socket back to the caller.
void riffle_httpd_quiesce(void *daemon);
/// Closes every connection and waits for their threads.
void riffle_httpd_stop(void *daemon);

void riffle_httpd_each_header(
  void *exchange, void (*visit)(void *context, const char *name, const char *value), void *context);
/// `headers` holds names and values in turn, each ending in NUL, and then an empty name.
bool riffle_httpd_respond(
  void *exchange, unsigned status, const char *headers, size_t bodyCount, const RiffleHTTPDCallbacks *callbacks);

#pragma clang assume_nonnull end
