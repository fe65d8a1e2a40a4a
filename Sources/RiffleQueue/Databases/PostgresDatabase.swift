internal import CPostgres
import RiffleCore
import RiffleSystem

/// libpq's functions. They are only called once a ``PostgresDatabase`` has seen that they loaded.
let libpq: LibPQ = (try? binding.get()) ?? LibPQ()

private let binding = Result<LibPQ, any Error> {
  var functions = LibPQ()
  try LoadedLibrary.postgres.bind { riffle_bind_libpq($0, &functions) }
  return functions
}

/// A queue in a PostgreSQL database, for workers on many machines.
struct PostgresDatabase: Database {
  let name: String
  let url: String
  private let password: String?
  var hasConcurrentWriters: Bool { true }

  static func isURL(_ text: String) -> Bool { text.hasPrefix("postgres://") || text.hasPrefix("postgresql://") }

  /// Whether it is a URL or libpq's other form, such as `host=db dbname=riffle`.
  static func isConnectionString(_ text: String) -> Bool {
    let commonKeys = [
      "host", "hostaddr", "port", "dbname", "user", "password", "passfile", "service", "sslmode", "options",
      "application_name", "connect_timeout", "target_session_attrs",
    ]
    let keys = text.split(separator: "=", omittingEmptySubsequences: false).dropLast()
    return isURL(text) || keys.contains { commonKeys.contains(String($0.split(separator: " ").last ?? "")) }
  }

  init(url: String) throws {
    _ = try binding.get()
    // libpq's own complaint would quote the URL, password and all.
    guard let settings = Self.settings(in: url) else {
      guard Self.isURL(url) else {
        throw RiffleError.input(
          "the queue's connection string is malformed", remedy: "write 'host=HOST dbname=NAME', or ./NAME for a file")
      }
      throw RiffleError.input(
        "the queue's URL is malformed",
        remedy: "write postgres://user:password@host:5432/database, with any @ / % in a value as %40 %2F %25")
    }
    self.url = url
    password = settings["password"]
    let (user, port) = (settings["user"].map { $0 + "@" } ?? "", settings["port"].map { ":" + $0 } ?? "")
    name = "postgres://\(user)\(settings["host"] ?? "")\(port)/\(settings["dbname"] ?? "")"
  }

  func connect() throws -> any Connection { try PostgresConnection(to: self) }

  /// An error for what libpq or the server said.
  func error(_ reason: String) -> RiffleError {
    var line = reason.split(whereSeparator: \.isWhitespace).joined(separator: " ")
    if let password, !password.isEmpty { line = line.replacing(password, with: "***") }
    return .system("cannot use the queue \(name.quoted): \(line)")
  }

  private static func settings(in url: String) -> [String: String]? {
    // With a bare @ or / in the password, libpq would take the rest of it for the host or the database, and print it.
    let parts = url.utf8.drop { $0 != UInt8(ascii: "/") }.dropFirst(2)
      .split(separator: UInt8(ascii: "@"), omittingEmptySubsequences: false)
    guard !isURL(url) || parts.count == 1 || parts.count == 2 && !parts[0].contains(UInt8(ascii: "/")),
      !url.utf8.contains(0), let options = libpq.conninfoParse(url, nil)
    else { return nil }
    defer { libpq.conninfoFree(options) }
    var (settings, option) = ([String: String](), options)
    while let keyword = option.pointee.keyword {
      settings[String(cString: keyword)] = option.pointee.val.map { String(cString: $0) }
      option += 1
    }
    // Without its @host, user:password reads as host:port.
    return (settings["port"] ?? "").allSatisfy { $0.isNumber || $0 == "," } ? settings : nil
  }
}
