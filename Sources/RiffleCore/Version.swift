/// Riffle's own version.
package let riffleVersion = "0.2.0"
