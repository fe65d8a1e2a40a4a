import Riffle
import RiffleCodecs
import RiffleDocuments
import RiffleImages
import RiffleSyntax
import RiffleTemplates

extension Option {
  static let output = Option(
    "output", letter: "o", value: "PATH", help: "The file or folder to write (default: under Output/)")
  static let data = Option(
    "data", value: "FILE",
    help: "Rows to use in place of the scene's: CSV, JSON, YAML, a workbook or a folder of Markdown")
  static let set = Option("set", value: "KEY=VALUE", help: "Fill a placeholder, in every row; may be repeated")
  static let jobs = Option("jobs", letter: "j", value: "N", help: "Threads (default: one for each core)")

  init(_ option: RenderOption) {
    self.init(option.name, value: option.syntax.placeholder, help: option.help, choices: option.syntax.choices)
  }

  static func limit(_ limit: Limit) -> Option {
    Option(
      limit.flag, value: "N", help: "The most \(limit.facts.unit) (default: \(Limits()[limit].grouped))", isRare: true)
  }
}

extension [Option] {
  static let limits = Limit.allCases.map(Option.limit)
  static let moment = RenderOption.all(in: .moment).map(Option.init)
  /// What decides the scene that is drawn.
  static let input: Self = [.data, .set] + RenderOption.all(in: .input).map(Option.init) + fileAccess + limits
  /// The same, less what a snapshot's baseline decides.
  static let selection = RenderOption.all(in: .input).filter { !["fps", "scale"].contains($0.name) }.map(Option.init)
  /// All that goes into a ``RenderRequest``.
  static let rendering: Self =
    [.output] + RenderOption.all(in: .output).map(Option.init) + moment + input
    + RenderOption.all(in: .encoding).map(Option.init)
}

extension Arguments {
  func limits() throws -> Limits {
    var limits = Limits()
    for limit in Limit.allCases { limits[limit] = try integer(.limit(limit), in: 1...limit.ceiling) ?? limits[limit] }
    return limits
  }

  func renderer(svg: any SVGEngine = DirectSVGEngine()) throws -> Renderer {
    Renderer(limits: try limits(), threads: try integer(.jobs, in: 1...256), svg: svg)
  }

  /// For a process that lives on after work that runs out of time.
  func serviceRenderer() throws -> Renderer { try renderer(svg: IsolatedSVGEngine()) }

  /// The request that the rendering options make for one scene. `-` stands for standard input.
  func request(scene: String) throws -> RenderRequest {
    guard scene != "-" || string(.data) != "-" else {
      throw RiffleError.input(
        "the scene and the data cannot both come from standard input", remedy: "put one in a file")
    }
    // The folder that `riffle init` makes stands for its scene.
    let project = scene != "-" && Disk.isFolder(scene) ? scene : nil
    let path = project.map { Path.join($0, Template.sceneFile) } ?? CommandLineFiles.path(for: scene)
    var request = RenderRequest(input: SceneInput(path: path))
    request.project = project
    request.input.dataPath = string(.data).map(CommandLineFiles.path)
    request.input.overrides = try placeholderValues()
    request.output = string(.output)
    request.limits = try limits()
    for option in RenderOption.all where has(Option(option)) {
      let text = string(Option(option)) ?? "true"
      guard option.read(text, &request) else {
        throw RiffleError.input("--\(option.name) cannot be \(text.quoted)", remedy: "use \(option.syntax.expected)")
      }
    }
    return request
  }

  /// Whether `option` is `-`, which gives standard output over to a picture.
  func streamsPicture(to option: Option) throws -> Bool {
    guard string(option) == "-" else { return false }
    guard !has(.json) else {
      throw RiffleError.input("-o - cannot go with --json", remedy: "write the picture to a file")
    }
    guard !FileDescriptor.standardOutput.isTerminal else {
      throw RiffleError.input(
        "standard output is a terminal, which cannot show a picture", remedy: "redirect it with > or |")
    }
    return true
  }

  /// What `--set` gives. Of two for one placeholder the last wins, however they spell it.
  func placeholderValues() throws -> [String: String] {
    var values: [String: (name: String, value: String)] = [:]
    for pair in strings(.set) {
      guard let equals = pair.utf8.firstIndex(of: UInt8(ascii: "=")), equals != pair.startIndex else {
        throw RiffleError.input("--set cannot be \(pair.quoted)", remedy: "write --set KEY=VALUE")
      }
      let name = String(pair.unicodeScalars[..<equals])
      values[SceneInput.identity(ofPlaceholder: name)] = (name, String(pair.unicodeScalars[equals...].dropFirst()))
    }
    return Dictionary(values.values.map { ($0.name, $0.value) }, uniquingKeysWith: { $1 })
  }
}
