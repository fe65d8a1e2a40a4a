import RiffleCore
import RiffleSystem

/// An object in a bucket, or the start of the keys of several.
struct S3Path: Sendable, Hashable {
  var bucket: String
  var key: String

  var url: String { key.isEmpty ? "s3://\(bucket)" : "s3://\(bucket)/\(key)" }

  static func isURL(_ text: String) -> Bool { text.prefix(5).lowercased() == "s3://" }

  func appending(_ name: String) -> S3Path { S3Path(bucket: bucket, key: key.isEmpty ? name : "\(key)/\(name)") }
}

extension S3Path {
  init(url: String) throws {
    let parts = Array(Path.components(of: url).dropFirst())
    let isBucket = parts.first?.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || "-._".contains($0)) }
    guard isBucket == true, !parts.contains("."), !parts.contains(".."), url.utf8.allSatisfy({ $0 >= 32 }) else {
      // What was taken for the bucket may be a pair of keys, so it is not repeated.
      throw RiffleError.input(
        "the s3:// URL is malformed", remedy: "write s3://bucket/prefix, with no keys and no . or .. among its parts")
    }
    self.init(bucket: parts[0], key: parts.dropFirst().joined(separator: "/"))
  }
}
