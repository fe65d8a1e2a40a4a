import Riffle
import RiffleCodecs
import RiffleDocuments
import RiffleImages
import RiffleSyntax
import RiffleTemplates

extension Option {
  static let output = Option(
    "output", letter: "o", value: "PATH", help: "The file or folder to write (default: under Output/)")
  static let format = Option(
    "format", value: "NAME", help: "The format", choices: OutputFormat.allCases.map(\.rawValue))
  static let data = Option(
    "data", value: "FILE", help: "Rows to use in place of the scene's: CSV, TSV, JSON, JSON Lines or YAML")
  static let set = Option("set", value: "KEY=VALUE", help: "Fill a placeholder, in every row; may be repeated")
  static let row = Option("row", value: "N", help: "Use only this row, counted from 1")
  static let at = Option("at", value: "SECONDS", help: "The moment of the timeline (default: 0)")
  static let fps = Option("fps", value: "N", help: "Frames a second (default: 50)")
  static let scale = Option("scale", value: "N", help: "Pixels to the point (default: 1)")
  static let jobs = Option("jobs", letter: "j", value: "N", help: "Threads (default: one for each core)")
  static let strict = Option("strict", help: "Treat warnings as errors")

  static let quality = Option("quality", value: "N", help: "1 to 100, for jpeg, gif and webp (where 100 is lossless)")
  static let maxBytes = Option(
    "max-bytes", value: "N", help: "Lower the quality until the file fits, such as 500000 or 500KB")
  static let matte = Option("matte", value: "COLOR", help: "What shows through transparent pixels in jpeg and gif")
  static let loop = Option("loop", value: "N", help: "Times an animation plays (default: 0, for ever)")
  static let bounce = Option("bounce", help: "Play forward, then backward")
  static let dither = Option(
    "dither", value: "NAME", help: "Dithering for gif", choices: Dither.allCases.map(\.rawValue))
  static let compression = Option(
    "compression", value: "NAME", help: "Effort for PNG data", choices: PNGCompression.allCases.map(\.rawValue))

  static func limit(_ limit: Limit) -> Option {
    Option(
      limit.flag, value: "N", help: "The most \(limit.facts.unit) (default: \(Limits()[limit].grouped))", isRare: true)
  }
}

extension [Option] {
  static let limits = Limit.allCases.map(Option.limit)
  /// What decides the scene that is drawn.
  static let input: Self = [.data, .set, .row, .fps, .scale, .strict] + fileAccess + limits
  /// All that goes into a ``RenderRequest``.
  static let rendering: Self =
    [.output, .format, .at] + input + [.quality, .maxBytes, .matte, .loop, .bounce, .dither, .compression]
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
    request.format = try string(.format) == "jpg" ? .jpeg : choice(.format)
    request.row = try integer(.row, in: 1...Int.max)
    (request.time, request.fps, request.scale) = (try number(.at), try number(.fps), try number(.scale) ?? 1)
    request.isStrict = has(.strict)
    request.limits = try limits()
    request.encoding = try encoding()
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

  private func encoding() throws -> EncodingOptions {
    var options = EncodingOptions()
    options.quality = try integer(.quality, in: 1...100)
    options.loop = try integer(.loop, in: 0...65_535)
    options.bounce = has(.bounce)
    options.dither = try choice(.dither)
    options.compression = try choice(.compression) ?? options.compression
    options.matte = try value(.matte, expecting: "a CSS colour, such as white or \"#f3f4f6\"") { Color(option: $0) }
    options.maxBytes = try value(.maxBytes, expecting: "a size such as 500000, 500KB or 2MB") { text in
      let digits = text.prefix { $0.isNumber || $0 == "." }
      let units = ["": 1, "k": 1e3, "kb": 1e3, "m": 1e6, "mb": 1e6, "kib": 1024, "mib": 1_048_576]
      guard let count = Double(digits), let unit = units[text.dropFirst(digits.count).trimmed.lowercased()] else {
        return nil
      }
      return Int(saturating: count * unit)
    }
    return options
  }
}
