import RiffleCore
import RiffleSyntax

extension NodeRows {
  /// An array of objects, read an element at a time, or objects one after another.
  static func json(_ scanner: TextScanner, names: ColumnNames) -> NodeRows {
    let parser = JSONParser(scanner)
    var isInArray = false
    return NodeRows(path: scanner.path, names: names, scanner: scanner) {
      scanner.beginItem()
      if isInArray { isInArray = try parser.hasElement(before: "]", isFirst: false) }
      while !isInArray {
        try scanner.skipSpace()
        guard try scanner.peek() != nil else { return nil }
        guard try scanner.skip("[") else { break }
        isInArray = try parser.hasElement(before: "]", isFirst: true)
      }
      parser.problems = []
      return Item(node: try parser.value(), problems: parser.problems, isDocument: !isInArray)
    }
  }

  /// One object on each line. A broken line spoils only itself.
  static func jsonLines(_ scanner: TextScanner, names: ColumnNames) -> NodeRows {
    var isFirst = true
    return NodeRows(path: scanner.path, names: names, scanner: scanner) {
      scanner.beginItem()
      while let line = try scanner.readLine() {
        if line.bytes.allSatisfy(\.isSpace) { continue }
        try scanner.skipSpace()
        let isAlone = try isFirst && scanner.peek() == nil
        isFirst = false
        let parser = JSONParser(TextScanner(line: line.bytes, number: line.number, of: scanner))
        do {
          return Item(node: try parser.document(), problems: parser.problems, isDocument: isAlone)
        } catch {
          let location = FileLocation(file: scanner.path, line: line.number)
          return Item(node: Node(.null, at: location), problems: RiffleError(error).diagnostics)
        }
      }
      return nil
    }
  }

  /// A list of mappings, read an element at a time, or a document for each row.
  static func yaml(_ scanner: TextScanner, names: ColumnNames) -> NodeRows {
    let parser = YAMLParser(scanner)
    var isInList = false
    return NodeRows(path: scanner.path, names: names, scanner: scanner) {
      scanner.beginItem()
      while true {
        let event = try parser.events.next()
        switch event.kind {
        case .streamEnd: return nil
        case .documentStart, .documentEnd, .end: isInList = false
        case .listStart where !isInList: isInList = true
        default:
          parser.problems = []
          return Item(node: try parser.node(from: event), problems: parser.problems, isDocument: !isInList)
        }
      }
    }
  }
}
