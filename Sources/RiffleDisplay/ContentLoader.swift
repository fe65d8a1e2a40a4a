import RiffleCore
import RiffleImages
import RiffleText
import RiffleViews

/// The texts and the pictures of one card or canvas, as layout asks for them.
package struct ContentLoader: ContentMeasurer {
  package let text: Typesetter
  package let pictures: PictureLoader

  /// `fonts` are the scene's own.
  package init(fonts: [FontFace], pictures: PictureLoader) {
    self.pictures = pictures
    text = Typesetter(fonts: fonts, cancellation: pictures.cancellation) { try pictures.picture(at: $0)?.size }
  }

  package func measure(_ paragraph: Text, style: ResolvedTextStyle, width: TextWidth) throws -> TextMetrics {
    try text.measure(paragraph, style: style, width: width)
  }

  package func naturalSize(of image: Image) throws -> Size? { try pictures.picture(for: image).picture?.size }
}
