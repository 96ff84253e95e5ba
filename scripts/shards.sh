# shellcheck shell=bash
# What the scripts that spread a tournament share.

# Usage: take_shard_arguments SHARDS DIR MATCH_OPTION...
# Sets `shards`, `folder`, and `merge`, the command that joins them.
take_shard_arguments() {
    if [[ $# -lt 3 || ! $1 =~ ^[1-9][0-9]*$ ]]; then
        sed -n '2,/^set/s/^# \?//p' "$0" >&2
        [[ ${1:-} == --help ]] && exit 0
        exit 2
    fi
    shards=$1 folder=$2 match_options=("${@:3}")
    arena=${SENTE_ARENA:-$(cd "$(dirname "$0")/.." && pwd)/build/sente-arena}
    merge=("$arena" merge -out "$folder")
    local i
    for ((i = 1; i <= shards; i++)); do
        merge+=("$folder/shard-$i")
    done
}

# Usage: shard_command INDEX
# Prints the command for one shard, quoted for bash. INDEX is left for that bash to expand.
shard_command() {
    printf '%q ' "$arena" match "${match_options[@]}"
    printf -- '-shard %s/%d -out %q/shard-%s' "$1" "$shards" "$folder" "$1"
}
