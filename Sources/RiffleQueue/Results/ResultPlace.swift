import RiffleSystem

/// Where a job's results go: a folder or an S3 prefix.
///
/// An attempt writes into a hidden staging area of its own, checks that it still holds its lease, and from then on only moves
/// files out of that staging area. Its successor discards the staging area before doing the same. So however long a worker is frozen,
/// and wherever, it cannot replace its successor's results: either its check fails, or it has nothing left to move.
protocol ResultPlace: Sendable {
  func write(_ bytes: [UInt8], named name: String, in staging: String) throws
  /// Moves files, and folders of frames with the names of their files, out of a staging area. Returns once that is durable.
  func publish(files: [String], frameFolders: [String: [String]], from staging: String) throws
  /// Removes a staging area if it is there. Nothing can be published from it afterwards.
  func discard(_ staging: String) throws
  /// The way to remove a folder of published results, or nil if there is none. It throws if that is bound to fail.
  func removal(ofFolder name: String) throws -> FolderRemoval?
  func read(_ file: ResultFile) throws -> [UInt8]
}

typealias FolderRemoval = () throws -> Void

/// Opens places by name.
struct ResultPlaces: Sendable {
  var environment: @Sendable (String) -> String? = { Environment[$0] }

  func open(_ place: String) throws -> any ResultPlace {
    guard S3Path.isURL(place) else { return FolderPlace(folder: place) }
    return S3Place(client: try S3Client(environment: environment), prefix: try S3Path(url: place))
  }

  /// Removes what the attempts at a chunk have left, up to and including `lease`.
  func cleanUp(after lease: Lease) {
    for staging in lease.earlierStagingAreas + [lease.staging] { try? open(lease.place).discard(staging) }
  }
}

extension Lease {
  var staging: String { staging(token: token) }
  var earlierStagingAreas: [String] { (1..<max(1, token)).map(staging(token:)) }

  private func staging(token: Int) -> String { ".riffle-\(nonce)-\(outputs.lowerBound)-\(token)" }
}
