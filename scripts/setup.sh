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
        iproute2) command -v ip ;;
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
        say "Python 3.11 to 3.14 is needed${PYTHON:+, and $PYTHON is not one}. Install one, or set PYTHON to its path."
        exit 1
    fi
    # Debian and Ubuntu ship this part of Python separately.
    "$python" -c "import ensurepip" 2>/dev/null ||
        apt_install "$("$python" -c "import sys; print(f'python3.{sys.version_info.minor}-venv')")"
    "$python" -m venv --clear "$venv" </dev/null >&2
}

# Prints its path. The newest come last, because some systems lack wheels for them. `py` is Windows' launcher.
find_python() {
    local newest python check="import sys; assert 11 <= sys.version_info[1] <= int(sys.argv[1])"
    check+="; sys.stdout.write(sys.executable)"
    if [[ -n ${PYTHON:-} ]]; then
        "$PYTHON" -c "$check" 99 </dev/null 2>/dev/null
        return
    fi
    for newest in 13 14 99; do
        for python in python3 python3.{14,13,12,11} python "py -3" "py -3."{14,13,12,11}; do
            $python -c "$check" "$newest" </dev/null 2>/dev/null && return
        done
    done
    return 1
}

pip_install() {
    local complaints
    "$bin/python" -m pip --version &>/dev/null || "$bin/python" -m ensurepip >&2 # uv's venvs have no pip
    complaints=$(cd "$checkout" && "$bin/python" -m pip install -q --prefer-binary "$@" </dev/null 2>&1) && return
    tail -n 8 <<<"$complaints" >&2
    # Without a connection pip finds no distribution either, so that is ruled out first.
    case $complaints in
        *"No space left"*) say "The disk is full. Make about 1 GB of room, then try again." ;;
        *Retrying* | *"Could not fetch URL"* | *"timed out"* | *"Connection broken"*)
            say "The Python packages could not be fetched. Check the connection, then try again." ;;
        *"No matching distribution"* | *ResolutionImpossible* | *"Failed "*[Bb]uild* | *"subprocess-exited"*)
            say "A package has no build for $("$bin/python" -V) on this system. Install a 64-bit Python 3.13," \
                "delete $venv, and try again with PYTHON set to its path. docs/install.md lists the systems." ;;
        *) say "The Python packages could not be installed, for the reason above." ;;
    esac
    exit 1
}
