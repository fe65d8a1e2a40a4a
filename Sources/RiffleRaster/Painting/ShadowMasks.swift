import RiffleCore
import RiffleViews

/// The coverage of box shadows, each relative to its box so that boxes of one size share it.
struct ShadowMasks {
  private struct Key: Hashable {
    var shape: RoundedRect
    var shadow: Shadow
    var clip: RoundedRect?
    var area: PixelRect
  }

  private var cache = LRUCache<Key, Mask>(budget: 4 << 20)

  /// A shadow with a `clip` falls into the box.
  mutating func mask(of shadow: Shadow, around box: RoundedRect, within clip: RoundedRect? = nil, in area: PixelRect)
    -> Mask
  {
    let (x, y) = (-box.frame.x, -box.frame.y)
    var key = Key(
      shape: box.moved(x: x, y: y), shadow: shadow, clip: clip?.moved(x: x, y: y), area: area.offset(x: x, y: y))
    key.shadow.color = .black
    if let mask = cache.value(for: key) { return mask }
    let reach = key.area.expanded(by: Mask.reach(ofBlur: shadow.blur))
    let caster = key.shape.spread(by: clip == nil ? shadow.spread : -shadow.spread).moved(
      x: shadow.offset.x, y: shadow.offset.y)
    var mask: Mask
    if let clip = key.clip {
      mask = Mask(frame: reach)
      mask.draw { $0.fill(RoundedRect(reach.union(caster.frame)), less: caster) }
      mask.blur(shadow.blur, alike: caster.straightRuns)
      mask.draw {
        $0.startErasing()
        $0.fill(RoundedRect(reach.union(clip.frame)), less: clip)
      }
    } else {
      mask = Mask(frame: reach.intersection(PaintCommand.boxShadow(key.shape, shadow).bounds))
      mask.draw { $0.fill(caster) }
      mask.blur(shadow.blur, alike: caster.straightRuns)
      // No shadow shows through its own box. Leaving a sliver under the corners keeps their edge from showing a seam.
      mask.draw {
        $0.startErasing()
        $0.fill(key.shape.withCornersTucked)
      }
    }
    cache.insert(mask, for: key, cost: mask.coverage.count + 256)
    return mask
  }
}
