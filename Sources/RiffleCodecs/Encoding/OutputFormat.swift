/// A kind of output.
package enum OutputFormat: String, CaseIterable, Codable, Sendable {
  case png, jpeg, frames, gif, apng, webp, sheet

  /// The format that a file name asks for. `png` is a still; a sheet or a folder of frames has to be named.
  package init?(fileExtension: String) {
    switch fileExtension.lowercased() {
    case "png": self = .png
    case "jpg", "jpeg": self = .jpeg
    case "gif": self = .gif
    case "apng": self = .apng
    case "webp": self = .webp
    default: return nil
    }
  }

  /// The extension of the file, or for `frames` of each picture in the folder.
  package var fileExtension: String {
    switch self {
    case .png, .frames, .sheet: "png"
    case .jpeg: "jpg"
    case .gif, .apng, .webp: rawValue
    }
  }

  /// The media type of the file, or for `frames` of each picture in the folder.
  package var mediaType: String { "image/\(self == .jpeg ? rawValue : fileExtension)" }
}
