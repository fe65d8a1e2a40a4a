/// Riffle's own version.
package let riffleVersion = "0.1.0"
