import RiffleCore
import RiffleSystem

/// Where tests find things.
package enum Locations {
  /// The root of the checkout.
  package static let project = Path.parent(of: Path.parent(of: Path.parent(of: Path.resolved(#filePath) ?? #filePath)))

  /// Public test files with known results. Tests that need them are skipped without it.
  package static let corpus = Environment["RIFFLE_CORPUS"]

  /// The `riffle` that was built beside the tests.
  package static let riffle = Path.join(Path.parent(of: Path.resolved("/proc/self/exe") ?? "."), "riffle")

  /// A file in the `Fixtures` folder of the calling test's target.
  package static func fixture(_ name: String, fileID: String = #fileID) -> String {
    "\(project)/Tests/\(Path.parent(of: fileID))/Fixtures/\(name)"
  }
}
