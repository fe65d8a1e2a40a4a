internal import CGLib

/// SHA-256 and its HMAC, as lower-case hex.
package enum Digest {
  package static func sha256(_ bytes: [UInt8]) -> String {
    String(takingFromGLib: g_compute_checksum_for_data(G_CHECKSUM_SHA256, bytes, gsize(bytes.count)))
  }

  package static func hmacSHA256(_ bytes: [UInt8], key: [UInt8]) -> String {
    String(takingFromGLib: g_compute_hmac_for_data(G_CHECKSUM_SHA256, key, gsize(key.count), bytes, gsize(bytes.count)))
  }
}
