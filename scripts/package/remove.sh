#!/bin/sh
# Removes all that lay-out.sh puts under a prefix, and nothing else.
#
#     scripts/package/remove.sh PREFIX
set -eu
CDPATH='' cd "${1:?}" 2>/dev/null || exit 0
rm -rf bin/twinvm lib/twinvm share/doc/twinvm share/man/man1/twinvm.1 \
    share/bash-completion/completions/twinvm
