import Glibc
import Riffle
import TestSupport
import Testing

/// Boxes, against what CSS says of them.
struct PaintingTests {
  let scratch: Scratch

  init() throws { scratch = try Scratch() }

  @Test(arguments: [1.0, 2, 3])
  func roundedCornersCoverTheAreaThatGeometryGives(scale: Double) throws {
    for fill in ["red", "'linear-gradient(red, blue)'"] {
      let picture = try scratch.picture(of: "{background: \(fill), borderRadius: 30}", scale: scale)
      let expected = (10_000 - (4 - Double.pi) * 900) * scale * scale
      #expect(near(picture.coverage, expected, within: 8 * scale))
    }
  }

  @Test func radiiThatOverlapShrinkTogetherAndPercentagesMakeEllipses() throws {
    let pill = try scratch.picture(of: "{background: red, borderRadius: 999}", width: 100, height: 40)
    #expect(near(pill.coverage, 2400 + .pi * 400, within: 8))
    let ellipse = try scratch.picture(of: "{background: red, borderRadius: '50%'}", width: 100, height: 40)
    #expect(near(ellipse.coverage, .pi * 1000, within: 12))
  }

  @Test func gradientAnglesAndStops() throws {
    let across = try scratch.picture(of: "{background: 'linear-gradient(90deg, black 20%, white 60%)'}")
    #expect(across[19, 7] == .black && across[60, 90] == .white)
    #expect(near(across[29, 50].red, 60.6, within: 1))
    // Toward a corner, the other two corners are half way, whatever the box's shape.
    let corner = try scratch.picture(
      of: "{background: 'linear-gradient(to top right, black, white)'}", width: 200, height: 50)
    #expect(near(corner[0, 0].red, 127.5, within: 2) && near(corner[199, 49].red, 127.5, within: 2))
    #expect(corner[199, 0].red > 250 && corner[0, 49].red < 5)
    let hard = try scratch.picture(of: "{background: 'linear-gradient(red 50%, blue 50%)'}")
    #expect(hard[5, 49] == .red && hard[5, 50] == .blue)
    let even = try scratch.picture(of: "{background: 'linear-gradient(red, lime, blue)'}", height: 101)
    #expect(even[5, 50].isNear(.lime))
  }

  @Test func aFadeToTransparentKeepsItsColour() throws {
    let picture = try scratch.picture(of: "{background: 'linear-gradient(red, transparent)'}", height: 101)
    #expect(picture[50, 50].isNear(Color(hex: 0xFF0000, opacity: 0.5)))
  }

  @Test func radialGradientsReachTheirExtent() throws {
    let circle = try scratch.picture(
      of: "{background: 'radial-gradient(circle closest-side, white, black)'}", width: 201, height: 101)
    #expect(circle[100, 50] == .white && circle[160, 50] == .black)
    #expect(near(circle[125, 50].red, 128.8, within: 1) && near(circle[100, 25].red, 128.8, within: 1))
    // The default ellipse passes through the corners, so the middle of a side is at 1 / √2.
    let ellipse = try scratch.picture(of: "{background: 'radial-gradient(white, black)'}", width: 201, height: 101)
    #expect(near(ellipse[0, 50].red, 75.6, within: 1.5) && near(ellipse[100, 0].red, 76.5, within: 1.5))
  }

  @Test(arguments: [3.0, 20, 41])
  func aShadowsEdgeIsAGaussianOfHalfTheBlur(blur: Double) throws {
    let box =
      "{position: absolute, left: -300, top: -200, width: 200, height: 500, shadow: {x: 200, blur: \(blur), color: black}}"
    let picture = try scratch.picture(of: "{children: [\(box)]}", width: 200, height: 10)
    for x in 40..<160 {
      let expected = 127.5 * erfc((Double(x) + 0.5 - 100) / (blur / 2 * 2.0.squareRoot()))
      #expect(near(picture[x, 5].alpha, expected, within: 4), "at \(x)")
    }
  }

  @Test func aShadowSpreadsAndNeverShowsThroughItsBox() throws {
    let picture = try scratch.picture(of: "{padding: 30, children: [{flexGrow: 1, shadow: {spread: 10, color: red}}]}")
    #expect(picture.box() == PixelRect(x: 20, y: 20, width: 60, height: 60))
    #expect(picture[50, 50] == .transparent)
  }

  @Test func opacityFadesAViewAndItsChildrenTogether() throws {
    let picture = try scratch.picture(of: "{opacity: 0.5, background: red, children: [{height: 50, background: blue}]}")
    #expect(picture[50, 25].isNear(Color(hex: 0x0000FF, opacity: 0.5)))
    #expect(picture[50, 75].isNear(Color(hex: 0xFF0000, opacity: 0.5)))
  }

  @Test func clippingStopsAtTheInsideOfTheBorder() throws {
    let child = "{position: absolute, left: -50, top: -50, width: 200, height: 200, background: red}"
    let box = "{width: 50, height: 50, border: {width: 5, color: blue}, clip: true, children: [\(child)]}"
    let picture = try scratch.picture(of: "{children: [\(box)]}")
    #expect(picture.box { $0 == .red } == PixelRect(x: 5, y: 5, width: 40, height: 40))
    #expect(picture.box() == PixelRect(width: 50, height: 50))
  }

  @Test func rotationIsClockwiseAboutTheCentre() throws {
    func turned(_ degrees: Int) throws -> Bitmap {
      let bar =
        "{width: 60, height: 20, rotate: \(degrees), background: blue, children: [{width: 10, height: 20, background: red}]}"
      return try scratch.picture(of: "{justifyContent: center, alignItems: center, children: [\(bar)]}")
    }
    #expect(try turned(90).box { $0 == .red } == PixelRect(x: 40, y: 20, width: 20, height: 10))
    let slanted = try turned(45)
    #expect(near(slanted.coverage, 1200, within: 6))
    #expect(slanted[32, 32] == .red && slanted[67, 67] == .blue && slanted[67, 32] == .transparent)
  }

  @Test func aHugeViewCostsOnlyWhatShows() throws {
    let huge =
      "{position: absolute, left: -400000, top: -400000, width: 900000, height: 900000, borderRadius: 5000, rotate: 10, opacity: 0.5, background: 'linear-gradient(red, red)', shadow: {blur: 30}}"
    #expect(try scratch.picture(of: "{children: [\(huge)]}")[50, 50].isNear(Color(hex: 0xFF0000, opacity: 0.5)))
  }

  @Test(arguments: [10, 11, 12])
  func aHairlineSurvivesASmallScale(top: Int) throws {
    let picture = try scratch.picture(of: "{padding: \(top), children: [{height: 1, background: red}]}", scale: 0.4)
    #expect(picture.box().height == 1)
  }
}
