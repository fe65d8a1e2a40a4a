// The manual's example of comparing images, word for word.
import RiffleTesting

func summaryOfScreenshots() throws -> String {
  var diff = ImageDiff(tolerance: Tolerance(threshold: 0.1))
  diff.allowsNew = true
  return try diff.run("golden", "screenshots").markdown
}
