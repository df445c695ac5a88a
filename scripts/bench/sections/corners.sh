#!/usr/bin/env bash
# Programs that dwell on work which the runtime does outside the handlers.
. scripts/bench/lib.sh

against_interpreter 'The same, on monitors and on arrays of arrays' corners
