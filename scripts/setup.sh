# Sourced by scripts/play and scripts/test: makes .venv, and builds whatever is stale.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
python="$root/.venv/bin/python"

PLAY_PACKAGES=(libgl1 libglu1-mesa libegl1 libgl1-mesa-dri libglx-mesa0 libegl-mesa0 fontconfig
    fonts-dejavu-core fonts-wqy-microhei gcc libc6-dev)
TEST_PACKAGES=(xvfb xdotool git binutils)

say() { echo "ecsgame: $*" >&2; }

# On Debian and its kin: installs those that are missing when root, and otherwise prints the command.
need_packages() {
    command -v dpkg-query >/dev/null || return 0
    local package missing=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]] ||
            missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    if [ "$(id -u)" = 0 ]; then
        say "installing ${missing[*]}"
        { apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq \
            --no-install-recommends "${missing[@]}"; } >/dev/null && return 0
    fi
    say "some system packages are missing. To install them:"
    echo "    sudo apt-get install ${missing[*]}" >&2
}

find_python() {
    local candidate
    for candidate in ${PYTHON:-python3 python3.14 python3.13 python3.12 python3.11}; do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$candidate"
            return 0
        fi
    done
    return 1
}

make_venv() {
    "$python" -c 'import pip' 2>/dev/null && return 0
    find_python >/dev/null || need_packages python3
    local base
    base=$(find_python) || { say "Python 3.11 or later is needed. Install it, or name it in \$PYTHON."; exit 1; }
    if [[ $(command -v "$base") = /usr/bin/* ]]; then
        need_packages "${base##*/}-venv" "${base##*/}-dev"
    fi
    say "making .venv"
    "$base" -m venv --clear "$root/.venv"
}

# Installs the checkout into .venv with the given extra, unless that was done for this pyproject.toml.
install() {
    local extra=$1 stamp="$root/.venv/installed-$1"
    local wanted="$root $(cksum <"$root/pyproject.toml")"
    [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ] && return 0
    say "installing and compiling; the first time takes a few minutes"
    "$python" -m pip install -q --disable-pip-version-check "setuptools>=77" "cython>=3.3"
    # Built first and in this environment, so that pip finds the work done.
    build
    "$python" -m pip install -q --disable-pip-version-check --no-build-isolation -e "$root[$extra]"
    echo "$wanted" >"$stamp"
}

# Rebuilds when any compiled source differs from last time, so that no old binary shadows an edit.
build() (
    cd "$root"
    wanted=$({ grep -rl --include='*.py' '^import cython' ecsgame; find ecsgame -name '*.pxd'; echo setup.py; } |
        sort | xargs cksum)
    binaries() { find ecsgame -name '*.so' | sort; }
    state() { echo "$wanted"; command -v "${CC:-cc}" || true; binaries; }
    [ "$(cat .venv/built 2>/dev/null)" = "$(state)" ] && exit 0
    binaries | xargs rm -f
    # The build goes by file times, which a copy or an archive can set back.
    for changed in $(echo "$wanted" | grep -vxFf <(cat .venv/built 2>/dev/null) | cut -d' ' -f3); do
        if [ "$changed" = setup.py ]; then rm -rf build/cython; else touch "$changed"; fi
    done
    "$python" setup.py -q build_ext --inplace >&2
    state >.venv/built
)

set_up() {
    make_venv
    install "$1"
    build
    "$python" -m compileall -q "$root/ecsgame"
}
