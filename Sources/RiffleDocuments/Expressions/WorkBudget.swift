import RiffleCore
import RiffleSystem

/// Counts the work of expressions and loops for one card. Each has a limit, but one inside another multiplies.
final class WorkBudget: Sendable {
  private let limits: Limits
  private let spent = Monitor((views: 0, bytes: 0))

  init(limits: Limits) { self.limits = limits }

  func spend(views: Int) throws {
    let total = spent.update {
      $0.views += views
      return $0.views
    }
    try limits.check(.views, total, of: "what `each` makes")
  }

  func spend(bytes: Int) throws {
    let total = spent.update {
      $0.bytes += bytes + 16
      return $0.bytes
    }
    try limits.check(.sceneBytes, total, of: "the text that the expressions and loops go through")
  }
}
