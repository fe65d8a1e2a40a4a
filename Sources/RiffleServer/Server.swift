import Glibc
import Riffle
import RiffleNetwork
import RiffleQueue

/// The HTTP server. It answers on threads of its own from the moment it is made until ``stop(grace:)``.
package final class Server: Sendable {
  private let listener: Listener
  private let service: Service

  /// `queue` is opened only once the address is known to be good. If it gives nil, there are no routes for jobs.
  package init(_ options: ServerOptions, renderer: Renderer, queue: () throws -> JobQueue? = { nil }) throws {
    if let folder = options.templates, !Disk.isFolder(folder) {
      throw RiffleError.input(
        "\(folder.quoted) is not a folder", remedy: "give --templates the folder that holds the scenes")
    }
    guard !options.results.isEmpty, (try? JobDraft.place(for: options.results)) != nil else {
      // A malformed URL may hold keys, so it is not repeated.
      throw RiffleError.input(
        "--results is neither a folder nor an s3:// URL", remedy: "write DIR or s3://bucket/prefix")
    }
    let access = try AccessControl(options)
    let socket = try ListeningSocket(options.address, approve: access.approve)
    service = try Service(options, access: access, renderer: renderer, queue: queue())
    let bounds = Listener.Bounds(
      connections: Self.makeRoom(forConnections: options.connections), bodyBytes: renderer.limits[.sceneBytes],
      clientTime: options.clientTime, memory: options.memory)
    listener = try Listener(socket: socket, bounds: bounds, responder: service)
  }

  /// Where it listens, with the port that it was given.
  package var address: Authority { listener.socket.address }

  /// Refuses new connections, and gives the requests in hand `grace` seconds. Any that are left then get a 503.
  package func stop(grace: Double) {
    listener.drain(timeout: grace)
    service.pool.stop()
    listener.drain(timeout: 1)
    listener.stop()
  }

  /// Raises the process's limit on open files as far as it may, and returns how many connections then fit.
  private static func makeRoom(forConnections wanted: Int) -> Int {
    let (resource, spare) = (__rlimit_resource_t(RLIMIT_NOFILE.rawValue), 256)
    var limit = rlimit()
    guard getrlimit(resource, &limit) == 0 else { return wanted }
    limit.rlim_cur = max(limit.rlim_cur, min(limit.rlim_max, rlim_t(wanted + spare)))
    setrlimit(resource, &limit)
    return min(wanted, max(16, Int(clamping: limit.rlim_cur) - spare))
  }
}
