import RiffleCore
import RiffleSystem

/// What came of checking one snapshot against its baseline.
public struct SnapshotResult: Sendable, CustomStringConvertible {
  /// The verdict. ``SnapshotResult/isFailure`` says which fail a test.
  @nonexhaustive
  public enum Status: String, Sendable, CaseIterable {
    /// It could not be drawn, or its baseline could not be read.
    case error
    /// It differs from its baseline.
    case changed
    /// It has no baseline.
    case new
    /// There is a baseline, but nothing makes the snapshot any more. Only the command line finds these.
    case orphaned
    /// Its baseline was written.
    case recorded
    /// Its orphaned baseline was deleted.
    case removed
    /// It matches its baseline.
    case passed
  }

  /// A frame of an animation.
  public struct Frame: Sendable, Hashable {
    /// Its number, from 0.
    public let index: Int
    /// The moment that it shows, in seconds.
    public let time: Double
  }

  /// The snapshot's name.
  public let name: String
  /// The verdict.
  public package(set) var status: Status
  /// What was found, on one line.
  public package(set) var summary: String
  /// Why, as far as the baseline can tell: the views, cards, fonts and libraries that changed.
  public package(set) var reasons: [String] = []
  /// The first frame of an animation that differs.
  public package(set) var firstDifferingFrame: Frame?
  /// How many pixels differ: for an animation, in the first differing frame whose picture the baseline holds.
  public package(set) var differingPixels: Int?
  /// How many frames of an animation changed, have no picture to be measured against, and were let pass because the
  /// key frames beside them are within the tolerance.
  public package(set) var unmeasuredFrames = 0
  /// The renderer's warnings, such as for text that is cut off. They do not fail a snapshot.
  public package(set) var warnings: [Diagnostic] = []

  /// The folder of the baseline.
  package var baseline: String?
  package var comparison: Comparison?
  package var differingFrames: [Int] = []
  package var frameCount = 1
  var storedFrameCount = 0
  /// The pictures that a report shows.
  package var artifacts: [FrameImages] = []

  /// Whether it should fail a test.
  public var isFailure: Bool { ![.passed, .recorded, .removed].contains(status) }

  /// The verdict, the name and the summary, then a line for each reason.
  public var description: String {
    (["\(status.rawValue): \(name.printable): \(summary)"] + reasons).joined(separator: "\n  ")
  }

  package init(name: String, status: Status, summary: String) {
    self.name = name
    self.status = status
    self.summary = summary
  }

  package init(name: String, error: any Error) {
    let lines = RiffleError(error).diagnostics.map { diagnostic in
      var text = diagnostic.description
      if let label = text.firstRange(of: "error: ") { text.removeSubrange(label) }
      return text.split(separator: "\n").map(\.trimmed).joined(separator: "; ")
    }
    self.init(name: name, status: .error, summary: lines.first ?? "")
    reasons = Array(lines.dropFirst())
  }

  init(name: String, comparison: Comparison) {
    self.init(name: name, status: comparison.isMatch ? .passed : .changed, summary: comparison.summary)
    self.comparison = comparison
    differingPixels = comparison.differing
  }
}
