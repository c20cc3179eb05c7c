# shellcheck shell=bash
# Times the steps of a script.

step_times=()

# Runs a command under a name. The times of all steps are printed again when the script ends.
step() {
    local began=$SECONDS
    printf '\n== %s\n' "$1"
    "${@:2}"
    step_times+=("$(printf '%5d s  %s' $((SECONDS - began)) "$1")")
    echo "${step_times[-1]}"
}

trap 'printf "%s\n" "" "${step_times[@]}"; printf "%5d s  in all\n" $SECONDS' EXIT
