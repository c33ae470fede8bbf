# The reference MCP server, which the mcp action and the agent hosts are tested against.
version=2026.8.31
prefix="$SKILLTEST_TOOLS/server-everything-$version"
if [ ! -x "$prefix/node_modules/.bin/mcp-server-everything" ]; then
  npm install --prefix "$prefix" --no-audit --no-fund --no-package-lock "@modelcontextprotocol/server-everything@$version"
fi
ln -sf "$prefix/node_modules/.bin/mcp-server-everything" "$SKILLTEST_TOOLS/bin/"
