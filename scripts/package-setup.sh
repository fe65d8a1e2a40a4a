# What make-deb.sh and make-dist.sh start with. It reads their arguments, RIFFLE and FOLDER, and goes to the checkout.
# shellcheck shell=bash disable=SC2034
riffle=$(realpath "$1")
mkdir -p "$2"
folder=$(realpath "$2")
cd "$(dirname "$0")/.." || exit
umask 022

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
version=$("$riffle" --version | cut -d' ' -f2)
font_packages=(fonts-inter fonts-noto-cjk fonts-noto-color-emoji fonts-noto-core fonts-noto-mono)
