internal import CGLib

/// SHA-256 and its HMAC, as lower-case hex.
package enum Digest {
  package static func sha256(_ bytes: [UInt8]) -> String {
    String(takingFromGLib: g_compute_checksum_for_data(G_CHECKSUM_SHA256, bytes, gsize(bytes.count)))
  }

  package static func hmacSHA256(_ bytes: [UInt8], key: [UInt8]) -> String {
    String(takingFromGLib: g_compute_hmac_for_data(G_CHECKSUM_SHA256, key, gsize(key.count), bytes, gsize(bytes.count)))
  }

  /// The HMAC as bytes, for use as a further key.
  package static func rawHMACSHA256(_ bytes: [UInt8], key: [UInt8]) -> [UInt8] {
    let hmac = g_hmac_new(G_CHECKSUM_SHA256, key, gsize(key.count))
    defer { g_hmac_unref(hmac) }
    g_hmac_update(hmac, bytes, gssize(bytes.count))
    var (digest, count) = ([UInt8](repeating: 0, count: 32), gsize(32))
    g_hmac_get_digest(hmac, &digest, &count)
    return digest
  }
}
