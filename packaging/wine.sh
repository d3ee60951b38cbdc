# A Windows Python under Wine, on Debian. Source this file from bash, with `set -euo pipefail`.
#
#   wine_setup                        gets Wine and $wine_python, if they are missing
#   wine_prefix PREFIX                makes a fresh Windows 10 there, with no Python in it
#   wine_packages FOLDER [EXTRA...]   installs pyproject.toml's dependencies and extras there
#   wine_run PREFIX PROGRAM [ARG...]  runs a Windows program
#   wine_run_python PREFIX FOLDER [ARG...]  runs Python with the packages of that folder
#   wine_stop PREFIX                  ends whatever still runs there
#
# Paths are absolute. Downloads are kept in build/, or in $ARMOURY_BUILD.

wine_root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
wine_build=$(realpath -m "${ARMOURY_BUILD:-$wine_root/build}")
wine_python=$wine_build/windows-python
wine_python_version=3.12
wine_icu=$wine_build/windows-icu

windows_path() { printf 'Z:%s\n' "${1//\//\\}"; }

wine_setup() {
    ARMOURY_APT_EXTRA="wine wine64 fonts-wine fonts-liberation binutils-mingw-w64-x86-64 \
        ${ARMOURY_APT_EXTRA:-}" "$wine_root/scripts/setup" system
    conda_install "$wine_python" "python=$wine_python_version"
    # Windows would mistake the Unix folder lib for Lib, and _wmi aborts Wine 8.
    rm -rf "$wine_python"/{lib,bin,DLLs/_wmi.pyd}
    # So does CopyFile2, which shutil can do without. A frozen program never reads this file.
    echo 'import _winapi; del _winapi.CopyFile2' >"$wine_python/Lib/sitecustomize.py"
    conda_install "$wine_icu" --no-deps icu
}

conda_install() {
    local folder=$1
    shift
    [ "$(cat "$folder/installed" 2>/dev/null)" != "$*" ] || return 0
    if ! command -v micromamba >/dev/null; then
        echo "A Windows Python is fetched with micromamba. Install that, and try again." >&2
        return 1
    fi
    echo "Fetching $* for Windows into $folder ..." >&2
    rm -rf "$folder"
    micromamba create -q -y --root-prefix "$wine_build/mamba" --prefix "$folder" \
        --platform win-64 --override-channels -c conda-forge "$@" >&2
    echo "$*" >"$folder/installed"
}

wine_prefix() {
    local prefix=$1
    if [ -e "$prefix/system.reg" ]; then
        wine_stop "$prefix"
        rm -rf "$prefix"
    fi
    echo "Making a Wine prefix in $prefix ..." >&2
    mkdir -p "$prefix"
    wine_run "$prefix" wineboot -i >&2
    wine_run "$prefix" winecfg -v win10 >&2
    WINEPREFIX=$prefix wineserver -w
    add_stand_ins "$prefix/drive_c/windows/system32"
    # Offscreen, Qt's default is the first family here by name, so Liberation Mono is left out.
    cp /usr/share/fonts/truetype/liberation/Liberation{Sans,Serif}-*.ttf \
        "$prefix/drive_c/windows/Fonts"
}

# Wine 8 lacks four things that Windows 10 has. None of them belongs in a download.
add_stand_ins() (
    cd "$1"

    # numpy needs the whole C runtime.
    cp --remove-destination "$wine_python/ucrtbase.dll" .

    # Packages written in Rust get their random numbers here.
    echo ProcessPrng=advapi32.SystemFunction036 | link_dll bcryptprimitives.dll

    # Qt converts text with Windows' ICU, whose names lack the version that conda-forge's have.
    cp "$wine_icu"/Library/bin/icu{uc,dt}[0-9]*.dll .
    icu=$(basename icuuc[0-9]*.dll .dll)
    x86_64-w64-mingw32-objdump -p "$icu.dll" | grep -oiE '\bucnv_\w+_[0-9]+$' | sort -u |
        sed -E "s/(.*)_[0-9]+/\1=$icu.&/" | link_dll icuuc.dll

    # Qt asks for each screen's colour profile, and can do without.
    printf '%s=return_zero\n' OpenColorProfileW CloseColorProfile GetColorProfileFromHandle \
        WcsCreateIccProfile | link_dll mscms.dll
)

# Links a DLL whose exports are the NAME=TARGET lines of standard input.
link_dll() {
    local work
    work=$(mktemp -d)
    { echo EXPORTS; cat; } >"$work/exports.def"
    printf '%s\n' '.globl return_zero' 'return_zero: xor %eax, %eax' ret |
        x86_64-w64-mingw32-as -o "$work/code.o"
    x86_64-w64-mingw32-ld --shared -e 0 -o "$1" "$work/code.o" "$work/exports.def"
    rm -r "$work"
}

wine_packages() {
    local folder=$1 wanted
    shift
    wanted=$(python3 - "$wine_root/pyproject.toml" "$@" <<'PYTHON'
import pathlib, sys, tomllib

project = tomllib.loads(pathlib.Path(sys.argv[1]).read_text("utf-8"))["project"]
wanted = project["dependencies"]
for extra in sys.argv[2:]:
    wanted += project["optional-dependencies"][extra]
# pip judges markers as Linux, so it would leave out what only Windows needs.
print(*wanted, "colorama", "pefile", "pywin32-ctypes", sep="\n")
PYTHON
    )
    [ "$(cat "$folder/installed" 2>/dev/null)" != "$wanted" ] || return 0
    echo "Installing Python packages for Windows into $folder ..." >&2
    [ ! -e "$folder/installed" ] || rm -r "$folder"
    python3 -m pip install -q --disable-pip-version-check --root-user-action=ignore \
        --no-warn-conflicts --no-compile --upgrade --target "$folder" \
        --platform win_amd64 --python-version "$wine_python_version" --only-binary=:all: \
        -r <(echo "$wanted") >&2
    echo "$wanted" >"$folder/installed"
}

# Wine passes on no variable named QT_X, but turns WINEQT_X into it.
wine_run() {
    local prefix=$1
    shift
    # Windows programs cannot use a file or a closed stream as their console, so they get a pipe.
    # Without mscoree and mshtml, Wine offers to download neither .NET nor a browser.
    # Without winedbg, a crash ends the program rather than waiting for a click.
    WINEPREFIX=$prefix WINEDEBUG=${WINEDEBUG:--all} LC_ALL=C.UTF-8 \
        WINEDLLOVERRIDES='ucrtbase,mscms=n,b;mscoree,mshtml,winedbg.exe,winemenubuilder.exe=' \
        WINEQT_QPA_FONTDIR='C:\windows\Fonts' \
        wine "$@" </dev/null 2>&1 | cat
}

wine_run_python() {
    local prefix=$1 packages=$2
    shift 2
    WINEPATH="$(windows_path "$wine_python");$(windows_path "$wine_python/Library/bin")" \
        PYTHONPATH=$(windows_path "$packages") wine_run "$prefix" "$wine_python/python.exe" "$@"
}

wine_stop() { WINEPREFIX=$1 wineserver -k 2>/dev/null || true; }
