import RiffleCore

extension [Option] {
  /// The options that widen what a scene may read.
  static let fileAccess: Self = []
}

extension Arguments {
  /// Where a command's scenes, data, images and fonts come from.
  func files() throws -> any FileSource { CommandLineFiles(limits: try limits()) }
}
