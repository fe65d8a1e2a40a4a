import RiffleTesting
import TestSupport
import Testing

/// Each scene under `Fixtures` against its baseline: key frames as pictures, and a hash of every frame.
@Suite(.enabled(if: RecordedPictures.apply, "recorded on Debian 12"))
struct AnimationTests {
  @Test(arguments: ["flip", "zoom-fade", "swipe", "drag", "undo-and-shift", "edits", "tap", "animate"])
  func animation(_ name: String) throws {
    assertSnapshot(of: try Scene(contentsOf: Locations.fixture("\(name).yaml")), fps: 20, keyFrames: 8, named: name)
  }

  @Test(arguments: ["text", "boxes"])
  func still(_ name: String) throws {
    assertSnapshot(of: try Scene(contentsOf: Locations.fixture("\(name).yaml")), named: name)
  }
}
