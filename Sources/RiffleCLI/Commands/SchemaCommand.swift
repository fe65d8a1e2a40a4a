import RiffleDocuments

extension Command {
  static let schema = Command(
    name: "schema", summary: "Print the JSON Schema of scene files, for editors",
    examples: ["riffle schema > riffle.schema.json"]
  ) { _ in
    try Console.print(SceneSchema.json)
    return .success
  }
}
