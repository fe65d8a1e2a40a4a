import RiffleSystem

/// The golden images and Chromium's pictures were drawn with Debian 12's Inter, emoji and librsvg.
package enum RecordedPictures {
  /// Whether this system has those. CI insists, so that a change of its image cannot skip them in silence.
  package static let apply =
    Environment["RIFFLE_ALL_PICTURES"] != nil
    || String(decoding: (try? Disk.read("/etc/os-release")) ?? [], as: UTF8.self).contains("VERSION_CODENAME=bookworm")
}
