#!/usr/bin/env bash
# The one step of action.yml. It is a file so that shellcheck and the tests can reach it.
set -euo pipefail

case $INPUT_COMMAND in
  build | check) ;;
  *)
    echo '::error title=llmsgen::The "command" input must be build or check.'
    exit 2
    ;;
esac

if ! command -v llmsgen >/dev/null; then
  root=$RUNNER_TEMP/llmsgen
  # From the action's folder, so that the site's own Rust settings play no part.
  [[ -d $root/bin ]] || (cd "$GITHUB_ACTION_PATH" && cargo install --locked --path . --root "$root")
  # On Windows the runner's path has a drive letter, whose colon would split PATH.
  PATH=$(cd "$root/bin" && pwd):$PATH
fi

arguments=("$INPUT_COMMAND")
[[ $INPUT_ARGS == *--format* ]] || arguments+=(--format github)
[[ -z $INPUT_BASE_URL ]] || arguments+=("--base-url=$INPUT_BASE_URL")
set -o noglob
# shellcheck disable=SC2206 # Splitting is the point, and globs are off.
arguments+=($INPUT_ARGS)
[[ -z $INPUT_DIR ]] || arguments+=(-- "$INPUT_DIR")
exec llmsgen "${arguments[@]}"
