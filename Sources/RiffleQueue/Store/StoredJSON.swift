import FoundationEssentials
import RiffleCore

/// A value that the queue keeps as JSON text. The schema's version covers its form.
protocol StoredJSON: Codable {}

extension StoredJSON {
  init(stored bytes: some Sequence<UInt8>) throws {
    do {
      self = try JSONDecoder().decode(Self.self, from: Data(bytes))
    } catch {
      throw RiffleError.input(
        "the job is stored in a form that Riffle \(riffleVersion) cannot read",
        remedy: "use the version of Riffle that added it, or add it again")
    }
  }

  /// Equal values give equal text.
  func stored() throws -> String {
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
    do {
      return String(decoding: try encoder.encode(self), as: UTF8.self)
    } catch {
      throw RiffleError.input("the job holds a number that is not finite")
    }
  }
}
