# pytest, and Jest with each of the usual transforms, load what `skilltest scaffold` writes.
# semver, nanoid and rxjs are real CommonJS, ES module and TypeScript sources to scaffold.
/usr/bin/python3 -c 'import pytest' 2>/dev/null || apt-get install -y -qq python3-pytest
packages="jest@30.5.2 ts-jest@29.4.16 typescript@5.9.3 @babel/core@7.28.5 @babel/preset-env@7.28.5"
packages+=" @babel/preset-typescript@7.28.5 @babel/preset-react@7.28.5 semver@7.7.3 nanoid@5.1.6 rxjs@7.8.2"
prefix="$SKILLTEST_TOOLS/jest"
if [ "$(cat "$prefix/installed" 2>/dev/null)" != "$packages" ]; then
  # shellcheck disable=SC2086
  npm install --prefix "$prefix" --no-audit --no-fund --no-package-lock $packages
  echo "$packages" >"$prefix/installed"
fi
