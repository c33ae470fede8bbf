# The frameworks and test runners on which `skilltest verify` is run for real.
apt-get install -y -qq --no-install-recommends python3-fastapi python3-uvicorn python3-flask python3-pytest

prefix="$SKILLTEST_TOOLS/verify"
if [ ! -x "$prefix/node_modules/.bin/jest" ]; then
  mkdir -p "$prefix"
  npm install --prefix "$prefix" --no-audit --no-fund --no-package-lock express@4.21.2 jest@29.7.0 mocha@10.8.2 vitest@3.2.4
fi
