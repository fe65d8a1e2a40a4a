import RiffleNetwork
import RiffleSystem

/// How a server is set up. The defaults serve this machine alone, and read no file.
package struct ServerOptions: Sendable {
  /// Port 0 lets the system choose.
  package var address = Authority(host: "127.0.0.1", port: 8080)
  /// The only folder that requests may read from.
  package var templates: String?
  /// Fetches images by URL. Without it, none is fetched.
  package var remoteImages: RemoteImages?
  /// The folder or `s3://` prefix under which each job gets a place of its own.
  package var results = "Output/jobs"

  package var token: String?
  /// If set, a template's URL needs a signature made with it, or the token.
  package var signingKey: String?
  /// Whether a template's URL needs no token even though there is one.
  package var hasPublicTemplates = false

  /// How many renders may wait for a thread. By default, 64 for each thread.
  package var backlog: Int?
  package var connections = 1000
  /// The seconds that a render may wait, and also that it may run.
  package var renderTime = 30.0
  /// The seconds that a client gets for each of: starting a request, sending it, and reading the answer.
  package var clientTime = 30.0
  /// The size of the cache of results, in bytes.
  package var cacheBytes = 64 << 20
  /// Where bodies, unread answers and cached results find room.
  package var memory = MemoryBudget.process
  /// The seconds for which browsers and proxies may keep a template's picture.
  package var maxAge = 3600
  /// Is given a line for each request, on the request's thread.
  package var log: (@Sendable (_ line: String, _ isFault: Bool) -> Void)?

  package init() {}
}
