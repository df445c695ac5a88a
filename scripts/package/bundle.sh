#!/usr/bin/env bash
# Fits a laid-out twinvm for other machines: puts beside it every shared library but the C
# library's own, with their licences. BINARY must look for libraries in its own folder.
#
#     scripts/package/bundle.sh BINARY PREFIX
set -euo pipefail
binary=$1 home=$2/lib/twinvm notices=$2/share/doc/twinvm/libraries

cp "$binary" "$home/twinvm"
rm "$home/javac.jsa" # It is good only for this machine's JDK.
command -v ldd >/dev/null || exit 0 # On macOS, the other machine needs Homebrew's libraries.

mkdir -p "$notices"
ldd "$binary" | awk '$2 == "=>" && $1 !~ /^lib(c|m|dl|rt|pthread)\./ { print $1, $3 }' | while read -r name path; do
    cp -L "$path" "$home/$name"
    package=$(dpkg -S "*/$name" 2>/dev/null | sed -n '1s/:.*//p') || true
    cp "/usr/share/doc/$package/copyright" "$notices/$name.txt" 2>/dev/null ||
        echo "Found no licence for $name; add it to the tarball before you pass that on." >&2
done
# Debian's notices only point to the longer licences.
cat "$notices"/*.txt 2>/dev/null | grep -o '/usr/share/common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]' | sort -u |
    while read -r licence; do cp "$licence" "$notices"; done || true
