import RiffleCore
import RiffleNetwork
import RiffleSystem

extension Option {
  static let allowHost = Option(
    "allow-host", value: "HOST", help: "Fetch images from this host, HOST:PORT or *.DOMAIN; may be repeated")
  static let fetchTimeout = Option(
    "fetch-timeout", value: "SECONDS", help: "How long one image may take to fetch (default: 10)", isRare: true)
}

extension [Option] {
  /// The options that widen what a scene may read.
  static let fileAccess: Self = [.allowHost, .fetchTimeout]
}

extension Arguments {
  /// Where a command's scenes, data, images and fonts come from.
  func files() throws -> any FileSource {
    let local = CommandLineFiles(limits: try limits(), namedPaths: operands + strings(.data))
    return try remoteImages()?.over(local) ?? local
  }

  /// Nil if no host is allowed.
  func remoteImages() throws -> RemoteImages? {
    let (patterns, timeLimit) = (strings(.allowHost), try timeout(.fetchTimeout))
    guard !patterns.isEmpty else { return nil }
    return RemoteImages(hosts: try AllowedHosts(patterns), limits: try limits(), timeLimit: timeLimit ?? 10)
  }
}
