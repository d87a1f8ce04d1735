# Sourced by the other scripts.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
export PIP_DISABLE_PIP_VERSION_CHECK=1
# The checks set what they need. Without cached bytecode, every new interpreter compiles its library.
unset PYTHONPATH PUSHLUCK_REQUIRE_CORE PYTHONDONTWRITEBYTECODE

fail() { echo "error: $*" >&2; exit 1; }

apt_install() {
    dpkg -s "$@" >/dev/null 2>&1 && return
    local sudo=()
    ((EUID == 0)) || sudo=(sudo)
    "${sudo[@]}" apt-get update -qq
    "${sudo[@]}" apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# Several ways of installing compile the same C with the same flags, each in its own folder.
apt_install ccache
export PATH=/usr/lib/ccache:$PATH CCACHE_DIR=$root/build/ccache CCACHE_NOHASHDIR=1
