#!/usr/bin/env bash
# What the scripts that install and try things share. They source it.

fail() {
  echo "${0##*/}: $*" >&2
  exit 1
}

# locked FILE COMMAND…: one at a time for each lock file, and with nothing on stdout.
locked() {
  mkdir -p "$(dirname "$1")"
  (
    flock 9
    "${@:2}" >&2
  ) 9>"$1" </dev/null
}

# install_from_conda PREFIX PACKAGE…, unless just those are there.
install_from_conda() {
  locked "$1.lock" create_conda_prefix "$@"
}

create_conda_prefix() {
  local prefix=$1
  shift
  # Written last, so that it marks a finished install.
  local note=$prefix/installed.txt
  [[ ! -f $note || $(<"$note") != "$*" ]] || return 0
  command -v micromamba >/dev/null || fail "put micromamba on PATH, to install $*"
  rm -rf "$prefix"
  micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge "$@"
  echo "$*" >"$note"
}
