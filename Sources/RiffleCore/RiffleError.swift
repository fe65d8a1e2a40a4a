/// The one error that Riffle throws.
public struct RiffleError: Error, Sendable, Hashable, CustomStringConvertible {
  /// Whose fault an error is, which decides the exit status and whether a job is tried again.
  public enum Kind: String, Sendable, Codable {
    /// The scene, its data, its files or the options are wrong. Trying again will not help.
    case input
    /// The disk, the database or the network failed.
    case system
    /// The work was cancelled or ran out of time.
    case interrupted
  }

  /// Whose fault it is.
  public var kind: Kind
  /// What went wrong. There is at least one.
  public var diagnostics: [Diagnostic]
  /// Whether what was asked for is not there, which a server answers with 404.
  package var isNotFound = false

  package init(_ kind: Kind, _ diagnostics: [Diagnostic]) {
    self.kind = kind
    self.diagnostics = diagnostics
  }

  /// Every diagnostic, one after another.
  public var description: String { diagnostics.map(\.description).joined(separator: "\n") }

  package static func input(_ message: String, remedy: String? = nil, at location: FileLocation? = nil) -> Self {
    Self(.input, [Diagnostic(.error, message, remedy: remedy, at: location)])
  }

  package static func system(_ message: String, remedy: String? = nil) -> Self {
    Self(.system, [Diagnostic(.error, message, remedy: remedy)])
  }

  /// `error` itself if it is Riffle's. Any other came from the caller's own code, so it counts as input.
  package init(_ error: any Error) {
    self = error as? Self ?? .input("\(error)")
  }

  /// The same error, with the place filled in wherever it was unknown.
  package func placed(at location: FileLocation? = nil, row: Int? = nil, view: String? = nil) -> Self {
    var error = self
    for index in diagnostics.indices {
      error.diagnostics[index].location = diagnostics[index].location ?? location
      error.diagnostics[index].row = diagnostics[index].row ?? row
      error.diagnostics[index].view = diagnostics[index].view ?? view
    }
    return error
  }
}

extension [Diagnostic] {
  package var withoutRepeats: [Diagnostic] {
    var seen = Set<Diagnostic>()
    return filter { seen.insert($0).inserted }
  }

  /// The same diagnostics or, if `strictly` and some are warnings, those thrown as errors.
  package func tolerated(strictly: Bool) throws -> [Diagnostic] {
    var errors = strictly ? filter { $0.severity == .warning } : []
    guard !errors.isEmpty else { return self }
    for index in errors.indices { errors[index].severity = .error }
    throw RiffleError(.input, errors)
  }
}
