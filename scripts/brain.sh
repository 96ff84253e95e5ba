# shellcheck shell=bash
# Talks to one brain at a time over the protocol.

# Usage: brain_launch COMMAND
brain_launch() {
    coproc brain { exec bash -c "$1"; }
    brain_pid=$!
    # Bash closes a coprocess's own descriptors when it exits, even with lines unread.
    exec {brain_output}<&"${brain[0]}" {brain_input}>&"${brain[1]}"
}

# Usage: brain_send LINE...
brain_send() {
    printf '%s\n' "$@" >&"$brain_input"
}

# Usage: brain_await PATTERN SECONDS
# Reads up to a line that matches. Leaves it in `answer`, and the lines before it in `remarks`.
brain_await() {
    remarks=()
    while IFS= read -r -t "$2" -u "$brain_output" answer; do
        answer=${answer%$'\r'}
        [[ ! $answer =~ $1 ]] || return 0
        remarks+=("$answer")
        [[ $answer != ERROR* ]] || break
    done
    printf '%s\n' "The brain gave no answer." "${remarks[@]}" >&2
    kill "$brain_pid" 2>/dev/null
    return 1
}

brain_end() {
    brain_send END
    exec {brain_input}>&-
    wait "$brain_pid"
    exec {brain_output}<&-
}
