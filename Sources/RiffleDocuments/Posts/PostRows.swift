import RiffleCore
import RiffleSyntax
import RiffleSystem

/// A row for each Markdown file in a folder and those below it, as Hugo, Jekyll and Astro keep them.
final class PostRows: RowReader {
  private static let extensions: Set = ["md", "markdown", "mdx", "mdown", "mkd"]

  /// Reading a file for each row again would cost more than the memory does.
  let bytesWorthKeeping = 1 << 25
  private let source: DataSource
  /// It makes the cells, and lists the columns.
  private let nodes: NodeRows
  private var namesLeft: ArraySlice<String>
  private var skipped: [String] = []

  /// `listing` is every file under the folder.
  init(_ source: DataSource, listing: [String]) throws {
    self.source = source
    nodes = NodeRows([], path: source.path, names: source.names)
    // Hugo's `_index.md` is a list of posts, and Astro leaves out any file that starts so.
    namesLeft =
      listing.filter {
        Self.extensions.contains(Path.fileExtension(of: $0)) && !Path.isHidden($0) && !Path.name(of: $0).hasPrefix("_")
          && !Path.components(of: $0).contains("node_modules")
      }[...]
    guard namesLeft.isEmpty else { return }
    throw RiffleError.input(
      "\(source.path.quoted) is a folder with no Markdown files", remedy: "name a file of rows, or a folder of posts")
  }

  var columns: ColumnList { nodes.columns }

  var remarks: [Diagnostic] {
    skipped.prefix(1).map {
      Diagnostic(
        .note, "skipped \(skipped.count.counting("file")) with no front matter, from this one on",
        remedy: "a post starts with a line of --- or +++", at: FileLocation(file: $0))
    }
  }

  func next() throws -> DataRow? {
    while let name = namesLeft.popFirst() {
      let path = Path.join(source.path, name)
      let start = FileLocation(file: path, line: 1)
      var (members, problems) = ([Node.Member](), [Diagnostic]())
      func add(_ key: String, _ text: @autoclosure () throws -> String?) rethrows {
        guard source.names.slots[key] != nil, let text = try text() else { return }
        members.append(Node.Member(key: key, location: start, value: Node(.scalar(text), at: start)))
      }
      func given(_ key: String) -> Node? { members.first { $0.key.lowercased() == key }?.value }
      do {
        let bytes = try source.files.contents(of: path, within: .sceneBytes, of: source.limits)
        guard let post = try Post(bytes, path: path, limits: source.limits, encoding: source.encoding) else {
          skipped.append(path)
          continue
        }
        guard let own = post.frontMatter.members else {
          throw RiffleError.input("the front matter is \(post.frontMatter.shown)", remedy: "write it as title: Hello")
        }
        (members, problems) = (own, post.problems)
        try add("$body", post.text(isMDX: Path.fileExtension(of: name) == "mdx"))
      } catch let error as RiffleError where error.kind == .input {
        problems = error.placed(at: start).diagnostics
      }
      let (date, slug) = Self.dateAndSlug(of: Path.join(Path.name(of: source.path), name))
      add("$path", name)
      add("$slug", given("slug")?.text.flatMap { $0.isBlank ? nil : $0 } ?? slug)
      if given("date") == nil { add("date", date) }
      var row = nodes.row(from: NodeRows.Item(node: Node(.mapping(members), at: start), problems: problems))
      row.origin = DataRow.Origin(path: path)
      return row
    }
    return nil
  }

  /// `2026-03-02-hello.md` and `hello/index.md` are both `hello`.
  private static func dateAndSlug(of path: String) -> (date: String?, slug: String) {
    var stem = Path.stem(of: path)
    if stem == "index" || stem.hasPrefix("index.") { stem = Path.name(of: Path.parent(of: path)) + stem.dropFirst(5) }
    let shape = stem.utf8.prefix(11).map { $0.isDigit ? UInt8(ascii: "0") : $0 }
    return shape.elementsEqual("0000-00-00-".utf8) && stem.count > 11
      ? (String(stem.prefix(10)), String(stem.dropFirst(11))) : (nil, stem)
  }
}
