import RiffleCore
import RiffleImages
import RiffleText
import RiffleViews

/// The texts and the pictures of one card or canvas, as layout asks for them.
package struct ContentLoader: ContentMeasurer {
  package let text: Typesetter
  package let pictures: PictureLoader

  package init(text settings: Typesetter.Settings, pictures: PictureLoader) {
    self.pictures = pictures
    text = Typesetter(settings, cancellation: pictures.cancellation) { try pictures.picture(at: $0)?.size }
  }

  package func measure(_ paragraph: Text, style: ResolvedTextStyle, width: TextWidth) throws -> TextMetrics {
    try text.measure(paragraph, style: style, width: width)
  }

  package func naturalSize(of image: Image) throws -> Size? { try pictures.picture(for: image).picture?.size }
}
