#!/usr/bin/env bash
# Installs the binary and its shell completions under a prefix. Usage: install.sh RIFFLE PREFIX
set -euo pipefail
riffle=$1
prefix=$2

install -D --strip "$riffle" "$prefix/bin/riffle"
completions() { "$riffle" completions "$1" | install -D --mode=644 /dev/stdin "$prefix/share/$2"; }
completions bash bash-completion/completions/riffle
completions fish fish/vendor_completions.d/riffle.fish
# Debian's zsh looks in another folder for a package's completions than for the administrator's.
completions zsh "zsh/$([[ $prefix == */usr ]] && echo vendor-completions || echo site-functions)/_riffle"
echo "Installed $prefix/bin/riffle" >&2
