# Sourced by the other scripts: installs the tools under build/web and web/node_modules.
set -euo pipefail
web=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
root=$(dirname "$web")
work=$root/build/web
emscripten=${PUSHLUCK_EMSCRIPTEN:-$work/emscripten}
python=$emscripten/bin/python
# The environment also has a Node.js, for a machine without one.
export PATH=$web/node_modules/.bin:$PATH:$emscripten/bin PIP_DISABLE_PIP_VERSION_CHECK=1
unset PYTHONPATH PUSHLUCK_BACKEND

fail() { echo "error: $*" >&2; exit 1; }

pip_install() { # a folder under build/web, then what goes in it
    [[ $(cat "$work/$1/.installed" 2>/dev/null) == "${*:2}" ]] && return
    rm -rf "${work:?}/$1"
    "$python" -m pip install -q --root-user-action=ignore --target "$work/$1" "${@:2}"
    echo "${*:2}" >"$work/$1/.installed"
}

mkdir -p "$work"
if [[ ! -f $emscripten/.complete ]]; then
    command -v micromamba >/dev/null || fail "micromamba is needed, to install Emscripten: see docs/internals/web.md"
    echo "Installing Emscripten (2 GB) in $emscripten"
    # The very versions that the Pyodide in package.json was built with.
    micromamba create -y -q --no-pyc -p "$emscripten" -c conda-forge emscripten=4.0.9 python=3.13 pip
    touch "$emscripten/.complete"
fi
if ! cmp -s "$web/package-lock.json" "$web/node_modules/.installed"; then
    (cd "$web" && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error >/dev/null)
    cp "$web/package-lock.json" "$web/node_modules/.installed"
fi
