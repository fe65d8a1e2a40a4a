import FoundationEssentials
import RiffleCore

extension RiffleError: LocalizedError {
  /// The same as `description`, which makes it the `localizedDescription` too.
  public var errorDescription: String? { description }
  /// The cause of the first diagnostic.
  public var failureReason: String? { diagnostics.first?.message }
  /// The remedy of the first diagnostic.
  public var recoverySuggestion: String? { diagnostics.first?.remedy }
}
