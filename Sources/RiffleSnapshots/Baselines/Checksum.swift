internal import CPixelComparison

/// CRC-64/XZ in hex. It has only to notice accidents, and costs a fraction of drawing the frame.
func checksum(of values: [some FixedWidthInteger]) -> String {
  let digits = String(values.withUnsafeBytes { riffle_crc64($0.baseAddress, $0.count) }, radix: 16)
  return String(repeating: "0", count: 16 - digits.count) + digits
}
