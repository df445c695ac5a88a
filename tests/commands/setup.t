#!/usr/bin/env bash
# The check for what is missing, on a PATH where id, sudo and apt-get are stand-ins.
. tests/lib/tap.sh

bin=$scratch/bin
mkdir "$bin"
for tool in bash cat env grep ln clang clang-format clang-tidy; do
    ln -s "$(command -v $tool || command -v cat)" "$bin/$tool"
done

# stand_in NAME SCRIPT
stand_in() { printf '#!/bin/sh\n%s\n' "$2" >"$bin/$1" && chmod +x "$bin/$1"; }
require() { run env PATH="$bin" scripts/require.sh lint; }

stand_in uname 'echo Darwin'
require
like "$status $out" '^1 .*missing: lua-check shellcheck.*brew install luacheck shellcheck' 'without apt, the list is printed'

stand_in id 'echo 1000'
stand_in sudo 'exec "$@"'
stand_in apt-get 'exit 100'
require
contains "$status $out" '1 twinvm needs' 'an install that fails stops the build'

stand_in apt-get "[ \$1 = update ] || { ln -s cat $bin/luacheck; ln -s cat $bin/shellcheck; }"
require
like "$status $out" '^0 .*\+ sudo .*apt-get install .* lua-check shellcheck$' 'with apt, the install is shown and run'
require
is "$status $out" '0 ' 'and then there is nothing to say'
done_testing
