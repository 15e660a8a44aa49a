# The set-up that ./play, ./test and .ci/run share. With nothing missing, it uses no network.
# Installers get neither standard input nor standard output: those belong to the game.

checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv=$checkout/.venv
case $OSTYPE in
    msys* | cygwin*) bin=$venv/Scripts ;;
    *) bin=$venv/bin ;;
esac

say() {
    echo "pyramid-host: $*" >&2
}

# Takes Debian's package names. On macOS and Windows the wheels carry PortAudio and the system has a voice.
install_system_packages() {
    [[ $OSTYPE == linux* ]] || return 0
    local package missing=()
    for package in "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    [[ ${#missing[@]} -eq 0 ]] || apt_install "${missing[@]}"
}

# Installs the project into .venv, with a dependency group if one is named.
install_python_packages() {
    local group=${1:-}
    local stamp=$venv/installed-${group:-project} wanted
    wanted="$checkout $(cksum <"$checkout/pyproject.toml")"
    [[ -e $bin/python ]] || create_venv
    [[ -f $stamp && $(<"$stamp") == "$wanted" ]] && return

    say "Installing the ${group:-Python} packages into $venv. This takes a minute or two, once."
    pip_install "pip>=25.1" # the first to read dependency groups
    pip_install --editable . ${group:+--group "$group"}
    echo "$wanted" >"$stamp"
}

# Looks for the thing itself, so that it is found on any distribution.
is_installed() {
    case $1 in
        libportaudio2) has_library libportaudio.so.2 ;;
        libasound2-plugins) has_library alsa-lib/libasound_module_pcm_pulse.so ;;
        pulseaudio-utils) command -v pactl ;;
        chromium) command -v chromium || command -v chromium-browser ;;
        *) command -v "$1" ;;
    esac >/dev/null
}

has_library() {
    local folder
    for folder in /usr/lib /usr/lib64 /usr/lib/"$(uname -m)"-linux-* /usr/local/lib; do
        [[ -e $folder/$1 ]] && return
    done
}

apt_install() {
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
    [[ $EUID -eq 0 ]] || apt=(sudo "${apt[@]}")
    if ! command -v apt-get >/dev/null; then
        say "Install these with your package manager (the names are Debian's): $*"
        return 1
    fi
    say "Installing system packages: $*"
    "${apt[@]}" update </dev/null >&2 || true # one broken source need not stop the others
    "${apt[@]}" install -y --no-install-recommends "$@" </dev/null >/dev/null && return
    say "That failed. As an administrator, run: apt-get install $*"
    return 1
}

create_venv() {
    local python
    if ! python=$(find_python); then
        say "Python 3.11, 3.12 or 3.13 is needed. Install one, or set PYTHON to its path."
        exit 1
    fi
    # Debian and Ubuntu ship this part of Python separately.
    "$python" -c "import ensurepip" 2>/dev/null ||
        apt_install "$("$python" -c "import sys; print(f'python3.{sys.version_info.minor}-venv')")"
    "$python" -m venv --clear "$venv" </dev/null >&2
}

# A newer Python comes last, because wheels for it may be missing.
find_python() {
    local newest python
    for newest in 13 99; do
        for python in ${PYTHON:+"$PYTHON"} python3 python3.13 python3.12 python3.11 python; do
            if "$python" -c "import sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, $newest))" \
                </dev/null 2>/dev/null; then
                echo "$python"
                return
            fi
        done
    done
    return 1
}

pip_install() {
    "$bin/python" -m pip --version &>/dev/null || "$bin/python" -m ensurepip >&2 # uv's venvs have no pip
    if ! (cd "$checkout" && "$bin/python" -m pip install -qq --prefer-binary "$@" </dev/null >&2); then
        say "The Python packages could not be installed. Check the connection and the disk, then try again."
        exit 1
    fi
}
