import RiffleCore
import RiffleSyntax
import RiffleSystem

/// An SVG file as librsvg is to get it, with what its author should hear of it.
struct PreparedSVG {
  /// What preparing a file needs.
  struct Context {
    let engine: any SVGEngine
    let limits: Limits
    let cancellation: Cancellation
    /// How many SVG files this one is embedded in.
    var depth = 0
  }

  /// What is drawn otherwise than in a browser, as a message names it.
  struct Findings {
    /// Each makes the picture wrong.
    var unsupported: [String] = []
    /// Each is a whole clause, about something that may be as its author wants.
    var notes: [String] = []
    var outsideReference: String?
  }

  /// The file's own bytes, unless something had to be rewritten.
  private(set) var document: [UInt8]
  private(set) var findings = Findings()

  init(_ file: [UInt8], context: Context) throws {
    document = XMLReader.readable(file)
    let outline: SVGOutline
    do {
      outline = try SVGOutline(checking: document)
    } catch {
      // If it is only a name that expat refuses, librsvg reads the file as it is.
      guard let other = try? SVGOutline(checking: XMLReader.inASCII(document)) else { throw error }
      findings.outsideReference = other.outsideReference
      if !other.isPlain { findings.notes = ["an unusual character kept Riffle from checking its styles and text"] }
      return
    }
    defer { findings.outsideReference = outline.outsideReference ?? findings.outsideReference }
    guard !outline.isPlain else { return }
    let rewriter = SVGRewriter(try SVGElement.parse(document), byteCount: document.count, context: context)
    do {
      document = try rewriter.rewrite() ?? document
      findings = rewriter.findings
    } catch is WorkBudget.Exhausted {
      findings.unsupported = ["more styles, variables or text than Riffle can check"]
    }
  }

  /// The one thing to say about the picture that messages call `name`.
  func diagnostic(for name: String) -> Diagnostic? {
    let features = findings.unsupported.prefix(8).joined(separator: ", ")
    let reference = findings.outsideReference.map { "refers to \($0.quoted), which is not drawn" }
    guard features.isEmpty else {
      return Diagnostic(
        .warning, "\(name) \(reference.map { $0 + ", and " } ?? "")uses what Riffle cannot draw in SVG: \(features)",
        remedy: "export it as PNG, or with its text and effects converted to outlines")
    }
    if let reference {
      return Diagnostic(.warning, "\(name) \(reference)", remedy: "embed it in the SVG as a data: URI")
    }
    return findings.notes.isEmpty
      ? nil : Diagnostic(.note, "in \(name), \(findings.notes.prefix(8).joined(separator: "; "))")
  }
}

extension XMLReader.Element {
  private static let plainKinds: Set<Substring> = [
    "g", "defs", "path", "rect", "circle", "ellipse", "line", "polyline", "polygon", "linearGradient", "radialGradient",
    "stop", "clipPath", "mask", "pattern", "marker", "use", "title", "desc", "metadata", "filter", "feFlood", "feBlend",
    "feColorMatrix", "feOffset", "feGaussianBlur", "feComposite", "feMorphology", "feMerge", "feMergeNode",
  ]

  /// Whether librsvg is known to draw it rightly, whatever else is in the document. A file of such elements, as most
  /// icons are, is not read a second time.
  func isPlain(asRoot isRoot: Bool, inClipPath: Bool) -> Bool {
    if isRoot {
      let sides = [self["width"], self["height"]]
      guard self["transform"] == nil, sides.allSatisfy(SVGStyle.isAbsolute) || sides == [nil, nil] else { return false }
    } else if !Self.plainKinds.contains(localName) {
      return false
    }
    return attributes.allSatisfy { name, value in
      switch name {
      case "d", "points", "transform", "gradientTransform", "patternTransform": true
      case "style", "systemLanguage", "transform-origin", "pathLength", "vector-effect": false
      case "clip-path": !inClipPath && value.hasPrefix("url(")
      default:
        !value.hasSuffix("em") && !value.isInWindowUnits
          && (value.hasPrefix("url(#") || !value.utf8.contains(UInt8(ascii: "(")))
      }
    }
  }
}
