#!/usr/bin/env bash
# The device's properties, on many more random devices.
. tests/lib/tap.sh

run "$twinvm" script tests/device/properties.lua 11 110
like "$out$err" '^[0-9]+ steps(, [1-9][0-9]* [^,]+){5}$' 'the properties hold on 100 devices'
run "$twinvm" script tests/device/limits.lua
is "$status $err" '0 ' 'the log, what one call may add to it, and the leaks are bounded'
done_testing
