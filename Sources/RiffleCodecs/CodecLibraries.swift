internal import CCodecs
internal import CImageLibraries

/// The libraries whose version can change the pixels of a decoded image.
package enum CodecLibraries {
  package static var versions: [String: String] {
    let (jpeg, webP, colors) = (riffle_jpeg_version(), WebPGetDecoderVersion(), cmsGetEncodedCMMversion())
    return [
      "libjpeg-turbo": "\(jpeg / 1_000_000).\(jpeg / 1000 % 1000).\(jpeg % 1000)",
      "libwebp": "\(webP >> 16).\(webP >> 8 & 255).\(webP & 255)",
      "Little CMS": "\(colors / 1000).\(colors % 1000 / 10)",
    ]
  }
}
