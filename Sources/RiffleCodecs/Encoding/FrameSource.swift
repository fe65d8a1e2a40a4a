import RiffleCore

/// The frames of an animation, drawn on demand. Each lasts 1 / `fps`.
package protocol FrameSource: Sendable {
  var width: Int { get }
  var height: Int { get }
  var fps: Double { get }
  var count: Int { get }

  /// The moment of the timeline that a frame shows.
  func time(of index: Int) -> Double

  /// Draws a frame. Frames are asked for in any order, some more than once, and at once on distinct `thread`s.
  func frame(_ index: Int, thread: Int) throws -> Bitmap

  /// True only if the two frames are surely equal. It is cheap.
  func isSame(_ a: Int, as b: Int) -> Bool
}

/// A finished file.
package struct Encoded: Sendable {
  package var bytes: [UInt8]
  /// Where each frame lies in a sheet.
  package var map: JSON?
  package var notes: [Diagnostic]

  package init(bytes: [UInt8], map: JSON? = nil, notes: [Diagnostic] = []) {
    self.bytes = bytes
    self.map = map
    self.notes = notes
  }
}
