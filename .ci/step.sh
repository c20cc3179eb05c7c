# shellcheck shell=bash
# Times the steps of a script.

# A file, so that steps in the background can add to it too.
step_times=$(mktemp)

# Runs a command under a name.
step() {
    local began=$SECONDS
    printf '\n== %s\n' "$1"
    "${@:2}"
    printf '%5d s  %s\n' $((SECONDS - began)) "$1" | tee -a "$step_times"
}

print_times() {
    printf '\n%s\n%5d s  in all\n' "$(< "$step_times")" $SECONDS
    rm "$step_times"
}

trap print_times EXIT
