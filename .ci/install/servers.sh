# Servers that we did not write, for specs to run against, and curl, which replays failed requests.
/usr/bin/python3 -c 'import fastapi, uvicorn, multipart' 2>/dev/null ||
  apt-get install -y -qq python3-fastapi python3-uvicorn python3-multipart
command -v curl >/dev/null || apt-get install -y -qq curl
version=0.17.4
prefix="$SKILLTEST_TOOLS/json-server-$version"
if [ ! -x "$prefix/node_modules/.bin/json-server" ]; then
  npm install --prefix "$prefix" --no-audit --no-fund --no-package-lock "json-server@$version"
fi
ln -sf "$prefix/node_modules/.bin/json-server" "$SKILLTEST_TOOLS/bin/"
