import Glibc
import RiffleCore
import RiffleNetwork
import RiffleSystem

/// A TCP socket that is bound and listening, and is closed when the last reference goes.
final class ListeningSocket: Sendable {
  let number: Int32
  /// With a numeric host, and the port that the system chose if 0 was asked for.
  let address: Authority

  /// `approve` sees the numeric address before anything is bound to it.
  init(_ wanted: Authority, approve: (Authority) throws -> Void = { _ in }) throws {
    var (hints, list) = (addrinfo(), UnsafeMutablePointer<addrinfo>?.none)
    hints.ai_socktype = Int32(SOCK_STREAM.rawValue)
    // Clients that are given `localhost` all try 127.0.0.1, but not all try ::1.
    let host = wanted.host == "localhost" ? "127.0.0.1" : wanted.host
    guard getaddrinfo(host, String(wanted.port ?? 0), &hints, &list) == 0, let found = list?.pointee else {
      throw RiffleError.input(
        "cannot listen on \(wanted): no such host", remedy: "use an address such as 127.0.0.1:8080")
    }
    defer { freeaddrinfo(list) }
    try approve(Authority(found.ai_addr, length: found.ai_addrlen))

    let number = socket(found.ai_family, found.ai_socktype | Int32(SOCK_CLOEXEC.rawValue | SOCK_NONBLOCK.rawValue), 0)
    var yes: Int32 = 1
    guard number >= 0, setsockopt(number, SOL_SOCKET, SO_REUSEADDR, &yes, 4) == 0,
      bind(number, found.ai_addr, found.ai_addrlen) == 0, listen(number, SOMAXCONN) == 0
    else {
      var error = RiffleError.posix("listen on \(wanted)")
      error.diagnostics[0].remedy = "choose another address or port with --listen"
      close(number)
      throw error
    }
    self.number = number
    address = Authority(of: number, askedWith: getsockname)
  }

  deinit { close(number) }

  /// From now on, new connections are refused at once.
  func refuseConnections() { shutdown(number, Int32(SHUT_RDWR)) }
}

extension Authority {
  /// One end of a socket, from `getsockname` or `getpeername`.
  init(
    of socket: Int32, askedWith ask: (Int32, UnsafeMutablePointer<sockaddr>?, UnsafeMutablePointer<socklen_t>?) -> Int32
  ) {
    var (storage, length) = (sockaddr_storage(), socklen_t(MemoryLayout<sockaddr_storage>.size))
    self = withUnsafeMutablePointer(to: &storage) {
      $0.withMemoryRebound(to: sockaddr.self, capacity: 1) { address in
        _ = ask(socket, address, &length)
        return Authority(address, length: length)
      }
    }
  }

  fileprivate init(_ address: UnsafePointer<sockaddr>, length: socklen_t) {
    var (host, port) = ([CChar](repeating: 0, count: 64), [CChar](repeating: 0, count: 8))
    getnameinfo(address, length, &host, 64, &port, 8, NI_NUMERICHOST | NI_NUMERICSERV)
    func text(_ bytes: [CChar]) -> String { String(decoding: bytes.prefix { $0 != 0 }.map(UInt8.init), as: UTF8.self) }
    self.init(host: text(host), port: Int(text(port)))
  }
}
