import RiffleCodecs

extension OutputFormat {
  package static let all: [OutputFormat] = [
    .png,
    .jpeg,
    .frames,
    .gif,
    .apng,
    .webp,
    .mp4,
    .webm,
    .sheet,
    .pdf,
    .svg,
  ]

  /// The format with this name, or else the one that it is the extension of.
  package init?(name: String) {
    guard let format = Self.all.first(where: { $0.name == name }) ?? Self(fileExtension: name) else { return nil }
    self = format
  }

  /// The format that a file name asks for.
  package init?(fileExtension: String) {
    let suffix = fileExtension.lowercased()
    guard let format = Self.all.first(where: { $0.isImpliedByExtension && $0.fileExtensions.contains(suffix) }) else {
      return nil
    }
    self = format
  }

  /// ".png, .jpg, …", for messages.
  package static var extensionList: String {
    all.filter(\.isImpliedByExtension).map { "." + $0.fileExtensions[0] }.joined(separator: ", ")
  }
}
