# shellcheck shell=bash disable=SC2034
# The packages that ./dev needs, by their Debian and Ubuntu names.

# Those packages install for the system's interpreter, which need not be first on PATH.
PYTHON=${TENURE_PYTHON:-/usr/bin/python3}

FIRMWARE_PACKAGES=(cmake ninja-build gcc-arm-none-eabi libnewlib-arm-none-eabi
  libstdc++-arm-none-eabi-dev libstdc++-arm-none-eabi-newlib qemu-system-arm python3
  python3-pyelftools)
FUZZ_PACKAGES=(cmake ninja-build g++ clang-19 libclang-rt-19-dev libgtest-dev python3)
TEST_PACKAGES=("${FIRMWARE_PACKAGES[@]}" "${FUZZ_PACKAGES[@]}" picolibc-arm-none-eabi
  libstdc++-arm-none-eabi-picolibc lld-19 llvm-19 libc++-19-dev gdb-multiarch git make
  python3-pytest clang-22 lld-22)
PACKAGING_PACKAGES=("${FIRMWARE_PACKAGES[@]}" picolibc-arm-none-eabi
  libstdc++-arm-none-eabi-picolibc universal-ctags)
THOROUGH_PACKAGES=("${PACKAGING_PACKAGES[@]}" meson)
LINT_PACKAGES=("${TEST_PACKAGES[@]}" clang-format-19 clang-tidy-19 flake8 mypy shellcheck)

# Whether this machine has what the package gives, however it was installed.
provided() {
  local specs=()
  case $1 in
    *picolibc*) specs=(--specs=picolibcpp.specs) ;;
  esac
  case $1 in
    ninja-build) command -v ninja ;;
    gcc-arm-none-eabi) command -v arm-none-eabi-g++ ;;
    lld-*) command -v "ld.$1" ;;
    universal-ctags) command -v ctags-universal ;;
    llvm-19) command -v llvm-ar-19 ;;
    *-arm-none-eabi*) arm-none-eabi-g++ "${specs[@]}" -E -x c++ -include new /dev/null ;;
    libc++-19-dev) clang++-19 -stdlib=libc++ -E -x c++ -include __verbose_abort /dev/null ;;
    libgtest-dev) g++ -E -x c++ -include gtest/gtest.h /dev/null ;;
    libclang-rt-19-dev) test -d "$(clang-19 -print-resource-dir)/lib" ;;
    python3-pyelftools) "$PYTHON" -c 'import elftools' ;;
    python3-pytest | python3-matplotlib | flake8 | mypy) "$PYTHON" -c "import ${1#python3-}" ;;
    *) command -v "$1" ;;
  esac
} >/dev/null 2>&1

installed() {
  [ "$(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>/dev/null)" = installed ]
}

# need PACKAGE...: installs the missing ones on Debian and Ubuntu, and names them elsewhere.
need() {
  local package missing=() has=provided sudo=()
  if command -v apt-get >/dev/null; then has=installed; fi
  for package in $(printf '%s\n' "$@" | sort -u); do
    "$has" "$package" || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0

  if [ $has = provided ]; then
    echo "dev: install your system's equivalents of these Debian packages: ${missing[*]}" >&2
    exit 1
  fi
  [ "$(id -u)" -eq 0 ] || sudo=(sudo)
  echo "Installing with ${sudo[*]:+sudo }apt-get: ${missing[*]}"
  "${sudo[@]}" apt-get update -qq
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends "${missing[@]}"
}
