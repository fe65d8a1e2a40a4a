#include "http.h"

#define CURL_DISABLE_TYPECHECK
#include <curl/curl.h>
#include <dlfcn.h>
#include <netdb.h>
#include <string.h>

#define FUNCTIONS(X)                                                                                        \
  X(global_init) X(easy_init) X(easy_cleanup) X(easy_reset) X(easy_setopt) X(easy_perform) X(easy_getinfo) \
  X(easy_strerror) X(slist_append) X(slist_free_all) X(getdate)

// libcurl is loaded on first use: linking it would add 5 ms to every start of the program.
static struct {
#define X(name) typeof(curl_##name) *name;
  FUNCTIONS(X)
#undef X
  bool isLoaded;
} curl;

bool riffle_http_bind(void *library) {
#define X(name) if (!(curl.name = dlsym(library, "curl_" #name))) return false;
  FUNCTIONS(X)
#undef X
  curl.isLoaded = curl.global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK;
  return curl.isLoaded;
}

void *riffle_http_open(void) { return curl.easy_init(); }

long riffle_http_date(const char *text) { return curl.isLoaded ? curl.getdate(text, NULL) : -1; }

void riffle_http_close(void *session) { curl.easy_cleanup(session); }

static size_t receive_header(char *bytes, size_t, size_t count, void *data) {
  const RiffleHTTPRequest *request = data;
  return request->onHeader(request->context, bytes, count) ? count : 0;
}

static size_t receive_body(char *bytes, size_t, size_t count, void *data) {
  const RiffleHTTPRequest *request = data;
  return request->onBody(request->context, bytes, count) ? count : 0;
}

static curl_socket_t open_socket(void *data, curlsocktype, struct curl_sockaddr *address) {
  const RiffleHTTPRequest *request = data;
  if (request->onAddress) {
    char text[NI_MAXHOST];
    if (getnameinfo(&address->addr, address->addrlen, text, sizeof text, NULL, 0, NI_NUMERICHOST) != 0 ||
        !request->onAddress(request->context, text, strlen(text)))
      return CURL_SOCKET_BAD;
  }
  return socket(address->family, address->socktype | SOCK_CLOEXEC, address->protocol);
}

RiffleHTTPResult riffle_http_send(void *session, const RiffleHTTPRequest *request) {
  char reason[CURL_ERROR_SIZE] = "";
  CURLcode code = CURLE_OK;
  struct curl_slist *headers = NULL;
  for (const char *const *line = request->headers; *line && code == CURLE_OK; line++) {
    struct curl_slist *longer = curl.slist_append(headers, *line);
    if (longer) headers = longer;
    else code = CURLE_OUT_OF_MEMORY;
  }

#define SET(option, value) code = code != CURLE_OK ? code : (curl.easy_setopt)(session, CURLOPT_##option, value)
  SET(ERRORBUFFER, reason);
  SET(PROTOCOLS_STR, "http,https");
  SET(URL, request->url);
  SET(NOSIGNAL, 1L);
  SET(TIMEOUT_MS, request->milliseconds);
  SET(CONNECTTIMEOUT, 15L);
  SET(HTTPHEADER, headers);
  if (request->hasBody) {
    SET(POSTFIELDSIZE_LARGE, (curl_off_t)request->bodyCount);
    SET(POSTFIELDS, request->bodyCount ? request->body : "");
  }
  SET(NOBODY, (long)(strcmp(request->method, "HEAD") == 0));
  SET(CUSTOMREQUEST, request->method);
  if (!request->usesProxy) SET(PROXY, "");
  if (request->decodes) SET(ACCEPT_ENCODING, "");
  if (request->certificateFile) SET(CAINFO, request->certificateFile);
  if (request->certificateFolder) SET(CAPATH, request->certificateFolder);
  // A connection that is already open was never shown to this request's check.
  if (request->onAddress) {
    SET(FRESH_CONNECT, 1L);
    SET(FORBID_REUSE, 1L);
  }
  SET(OPENSOCKETFUNCTION, open_socket);
  SET(OPENSOCKETDATA, request);
  SET(HEADERFUNCTION, receive_header);
  SET(HEADERDATA, request);
  SET(WRITEFUNCTION, receive_body);
  SET(WRITEDATA, request);
#undef SET
  if (code == CURLE_OK) code = curl.easy_perform(session);

  RiffleHTTPResult result = {.outcome = RiffleHTTPOutcomeAnswered};
  if (code == CURLE_OK) {
    char *redirect = NULL;
    (curl.easy_getinfo)(session, CURLINFO_RESPONSE_CODE, &result.status);
    (curl.easy_getinfo)(session, CURLINFO_REDIRECT_URL, &redirect);
    result.redirect = redirect ? strdup(redirect) : NULL;
  } else {
    result.outcome = code == CURLE_URL_MALFORMAT         ? RiffleHTTPOutcomeBadURL
                     : code == CURLE_OPERATION_TIMEDOUT ? RiffleHTTPOutcomeTimedOut
                                                        : RiffleHTTPOutcomeFailed;
    result.reason = strdup(reason[0] ? reason : curl.easy_strerror(code));
  }
  curl.easy_reset(session);
  curl.slist_free_all(headers);
  return result;
}
