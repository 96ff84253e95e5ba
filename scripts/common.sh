# shellcheck shell=bash
# What the scripts share: installing missing packages, and building. All output goes to stderr.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
script=$(cd "$(dirname "$0")" && pwd)/$(basename "$0")
cores=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}

has() {
    command -v "$1" >/dev/null
}

fail() {
    echo "$0: $1" >&2
    exit 1
}

# Usage: exit_with_usage "$@"
# Prints the comment that heads the script.
exit_with_usage() {
    local usage
    usage=$(sed -n '2,/^set/s/^# //p' "$script")
    [[ ${1:-} != --help ]] || { echo "$usage" && exit 0; }
    echo "$usage" >&2
    exit 2
}

# Usage: need PACKAGE...
# Installs those of these Debian or Ubuntu packages that are missing. On other systems the tools
# are taken to be there.
need() {
    has apt-get || return 0
    local package missing=() as_root=()
    for package in "$@"; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
            missing+=("$package")
    done
    [[ ${#missing[@]} -gt 0 ]] || return 0
    echo "Installing ${missing[*]}" >&2
    [[ $EUID -eq 0 ]] || as_root=(sudo)
    # apt refuses a second user, so scripts that run side by side take turns.
    local apt=(flock -o "$root/scripts" "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get
        -qq -o DPkg::Lock::Timeout=600)
    [[ -n ${SENTE_APT_UPDATED:-} ]] || "${apt[@]}" update >&2
    export SENTE_APT_UPDATED=yes
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2
}

need_build_tools() {
    has cmake || need cmake
    has cc || need gcc libc6-dev
    has ninja || has make || need ninja-build
}

# Usage: configure FOLDER [CMAKE_OPTION...]
# A folder keeps its SENTE_STRICT unless that variable is set, since a change rebuilds everything.
configure() {
    local folder=$root/$1
    shift
    if has ninja; then
        export CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja}
    fi
    cmake -S "$root" -B "$folder" ${SENTE_STRICT:+"-DSENTE_STRICT=$SENTE_STRICT"} "$@" >/dev/null
}

# Usage: build FOLDER [CMAKE_OPTION...]
# Shows the compiler's output only when the build fails. $target may name the one thing to build.
build() {
    local log
    [[ -d $root/$1 ]] || echo "Building in $root/$1" >&2
    configure "$@"
    log=$(cmake --build "$root/$1" --target "${target:-all}" -j "$cores" 2>&1) || {
        echo "$log" >&2
        return 1
    }
}

# Usage: build_for_windows FOLDER [CMAKE_OPTION...]
build_for_windows() {
    has x86_64-w64-mingw32-gcc || need gcc-mingw-w64-x86-64-win32
    build "$@" -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc
}

# Makes build-web/sente.html, or what $target names.
build_for_web() {
    has clang || need clang
    need lld llvm wasi-libc "libclang-rt-$(clang -dumpversion | cut -d . -f 1)-dev-wasm32"
    target=${target:-page} build build-web -DCMAKE_TOOLCHAIN_FILE="$root/protocol/web/wasi.cmake"
}

# Usage: need_node_packages FOLDER
need_node_packages() {
    has npm || need nodejs npm
    [[ $root/$1/node_modules/.package-lock.json -nt $root/$1/package-lock.json ]] ||
        npm ci --prefix "$root/$1" --ignore-scripts --no-audit --no-fund >&2
}
