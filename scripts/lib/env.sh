# Sourced by the scripts. `use_lane NAME` builds .venv/NAME from requirements/NAME.txt when that is
# missing or out of date, and sets $PYTHON. Progress goes to stderr, so a script's stdout stays its own.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
VENVS=${PERMEAR_VENVS:-$ROOT/.venv}

find_uv() {
  UV=$(command -v uv || echo "$VENVS/uv/bin/uv")
  if [ ! -x "$UV" ]; then
    python3 -m venv "$VENVS/uv"
    "$VENVS/uv/bin/pip" install --quiet uv
  fi
}

# Sets $BASE_PYTHON to an interpreter of version $1: an installed one, else conda-forge's, else uv's download.
find_python() {
  local wanted=">=$1.2,==$1.*" conda="$VENVS/python$1"
  if BASE_PYTHON=$("$UV" python find --system --no-project "$wanted" 2>/dev/null); then
    return
  elif command -v micromamba >/dev/null; then
    BASE_PYTHON=$conda/bin/python
    [ -x "$BASE_PYTHON" ] || micromamba create --quiet --yes --prefix "$conda" --channel conda-forge "python=$1" python-gil
  else
    "$UV" python install "$1"
    BASE_PYTHON=$("$UV" python find --system --no-project "$wanted")
  fi
}

build_lane() {
  local lane=$1 version=3.14
  [ "$lane" = oldest ] && version=3.13
  echo "Setting up the $lane environment (once)..."
  find_uv
  find_python "$version"
  "$UV" venv --quiet --clear --no-project --python "$BASE_PYTHON" "$VENVS/$lane"
  local install=("$UV" pip install --quiet --compile-bytecode --python "$PYTHON")
  "${install[@]}" --requirement "$ROOT/requirements/$lane.txt"
  if [ "$lane" != replay ]; then
    "$PYTHON" "$ROOT/scripts/lib/component_requirements.py" >"$VENVS/$lane/components.txt"
    "${install[@]}" --requirement "$VENVS/$lane/components.txt"
  fi
}

use_lane() {
  local lane=$1 recipe included
  PYTHON=$VENVS/$lane/bin/python
  included=$(sed -n 's/^-r //p' "$ROOT/requirements/$lane.txt")
  recipe=$(cd "$ROOT/requirements" && cat "$lane.txt" $included ../scripts/lib/component_requirements.py | cksum)
  if [ ! -x "$PYTHON" ] || [ "$(cat "$VENVS/$lane/recipe" 2>/dev/null)" != "$recipe" ]; then
    build_lane "$lane" >&2
    echo "$recipe" >"$VENVS/$lane/recipe"
  fi
}

# Installs the JavaScript tools of package-lock.json in node_modules, when that is missing or out of date.
use_node() {
  local recipe
  recipe=$(cat "$ROOT/package.json" "$ROOT/package-lock.json" | cksum)
  if [ "$(cat "$ROOT/node_modules/.recipe" 2>/dev/null)" != "$recipe" ]; then
    if ! command -v npm >/dev/null; then
      echo "Install Node.js 18.18 or later, with npm." >&2
      return 1
    fi
    echo "Setting up the JavaScript tools (once)..." >&2
    (cd "$ROOT" && npm ci --include=dev --ignore-scripts --no-audit --no-fund) >&2
    echo "$recipe" >"$ROOT/node_modules/.recipe"
  fi
}
