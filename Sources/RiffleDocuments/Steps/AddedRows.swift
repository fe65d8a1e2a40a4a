import RiffleCore
import RiffleSyntax

extension Reader<Int> {
  /// Takes a row that the timeline brings in, and gives its place among them.
  static let addedRow = Reader(
    schema: { _ in Schema.type("object") },
    read: { node, compiler in
      guard node.members != nil else {
        throw compiler.wrongKind(node, expected: "a row's values", remedy: "write them by column, as in {name: Ada}")
      }
      let rows = NodeRows([node], path: node.location.file, names: compiler.bindings.names)
      let row = try rows.next() ?? DataRow()
      try row.check()
      for warning in row.warnings { compiler.report(warning) }
      for name in rows.columns.names {
        let key = ColumnNames.key(for: name)
        let isKnown = compiler.bindings.names.slots[key] != nil || compiler.bindings.columns.keys.contains(key)
        if !isKnown, !compiler.addedColumns.keys.contains(key), compiler.addedColumns.keys.count < 100 {
          let guess = name.nearest(in: compiler.bindings.names.slots.keys).map { "did you mean \($0.quoted)?" }
          compiler.warn("no placeholder uses \(name.quoted)", remedy: guess ?? "remove it", at: node.location)
        }
        compiler.addedColumns.add(name, key: key, isUsed: true)
      }
      compiler.addedRows.append(row)
      return .constant(compiler.addedRows.count - 1)
    })
}
