#include "httpd.h"

#include <dlfcn.h>
#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>

#define FUNCTIONS(X)                                                                                \
  X(start_daemon) X(quiesce_daemon) X(stop_daemon) X(get_connection_info) X(get_connection_values) \
  X(create_response_from_callback) X(add_response_header) X(queue_response) X(destroy_response)

// The library is loaded on first use: linking it, and GnuTLS with it, would add 1.5 ms to every start of the program.
static struct {
#define X(name) typeof(MHD_##name) *name;
  FUNCTIONS(X)
#undef X
} mhd;

bool riffle_httpd_bind(void *library) {
#define X(name) if (!(mhd.name = dlsym(library, "MHD_" #name))) return false;
  FUNCTIONS(X)
#undef X
  return true;
}

static void *peer_of(struct MHD_Connection *connection) {
  return mhd.get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
}

static void on_connection(
  void *data, struct MHD_Connection *connection, void **peer, enum MHD_ConnectionNotificationCode event) {
  const RiffleHTTPDCallbacks *callbacks = data;
  if (event == MHD_CONNECTION_NOTIFY_STARTED) {
    int socket = mhd.get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    *peer = callbacks->onOpen(callbacks->context, socket);
  } else if (*peer) {
    callbacks->onClose(*peer);
    *peer = NULL;
  }
}

static void *on_target(void *data, const char *target, struct MHD_Connection *connection) {
  const RiffleHTTPDCallbacks *callbacks = data;
  callbacks->onTarget(peer_of(connection), target ? target : "");
  return NULL;
}

static enum MHD_Result on_progress(
  void *data, struct MHD_Connection *connection, const char *, const char *method, const char *, const char *piece,
  size_t *count, void **) {
  const RiffleHTTPDCallbacks *callbacks = data;
  size_t taken = *count;
  *count = 0;
  return callbacks->onProgress(peer_of(connection), connection, method, piece, taken) ? MHD_YES : MHD_NO;
}

static void on_finish(void *data, struct MHD_Connection *connection, void **, enum MHD_RequestTerminationCode) {
  const RiffleHTTPDCallbacks *callbacks = data;
  void *peer = peer_of(connection);
  if (peer) callbacks->onFinish(peer);
}

void *riffle_httpd_start(int socket, unsigned connectionLimit, const RiffleHTTPDCallbacks *callbacks) {
  unsigned flags = MHD_USE_THREAD_PER_CONNECTION | MHD_USE_INTERNAL_POLLING_THREAD | MHD_USE_POLL | MHD_USE_ITC;
  return mhd.start_daemon(
    flags, 0, NULL, NULL, on_progress, (void *)callbacks,
    MHD_OPTION_LISTEN_SOCKET, socket,
    MHD_OPTION_CONNECTION_LIMIT, connectionLimit,
    MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)64 << 10,
    MHD_OPTION_THREAD_STACK_SIZE, (size_t)1 << 20,
    MHD_OPTION_NOTIFY_CONNECTION, on_connection, callbacks,
    MHD_OPTION_URI_LOG_CALLBACK, on_target, callbacks,
    MHD_OPTION_NOTIFY_COMPLETED, on_finish, callbacks,
    MHD_OPTION_END);
}

void riffle_httpd_quiesce(void *daemon) { mhd.quiesce_daemon(daemon); }
void riffle_httpd_stop(void *daemon) { mhd.stop_daemon(daemon); }

typedef struct {
  void (*visit)(void *, const char *, const char *);
  void *context;
} Visitor;

static enum MHD_Result on_header(void *data, enum MHD_ValueKind, const char *name, const char *value) {
  const Visitor *visitor = data;
  visitor->visit(visitor->context, name, value ? value : "");
  return MHD_YES;
}

void riffle_httpd_each_header(void *exchange, void (*visit)(void *, const char *, const char *), void *context) {
  mhd.get_connection_values(exchange, MHD_HEADER_KIND, on_header, &(Visitor){visit, context});
}

typedef struct {
  const RiffleHTTPDCallbacks *callbacks;
  void *peer;
} Reader;

static ssize_t on_read(void *data, uint64_t offset, char *buffer, size_t capacity) {
  const Reader *reader = data;
  size_t count = reader->callbacks->onRead(reader->peer, offset, buffer, capacity);
  return count ? (ssize_t)count : MHD_CONTENT_READER_END_WITH_ERROR;
}

bool riffle_httpd_respond(
  void *exchange, unsigned status, const char *headers, size_t bodyCount, const RiffleHTTPDCallbacks *callbacks) {
  Reader *reader = malloc(sizeof *reader);
  if (!reader) return false;
  *reader = (Reader){callbacks, peer_of(exchange)};
  size_t block = bodyCount < 64 << 10 ? bodyCount + 1 : 64 << 10;
  struct MHD_Response *response = mhd.create_response_from_callback(bodyCount, block, on_read, reader, free);
  if (!response) {
    free(reader);
    return false;
  }
  bool isGood = true;
  while (isGood && *headers) {
    const char *value = headers + strlen(headers) + 1;
    isGood = mhd.add_response_header(response, headers, value) == MHD_YES;
    headers = value + strlen(value) + 1;
  }
  isGood = isGood && mhd.queue_response(exchange, status, response) == MHD_YES;
  mhd.destroy_response(response);
  return isGood;
}
