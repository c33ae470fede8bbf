#!/bin/sh
# The four agent programs that the host tests drive, and what their sandboxes and skill tools need.
set -eu

if [ ! -x "$SKILLTEST_TOOLS/agents/node_modules/.bin/opencode" ]; then
	npm install --prefix "$SKILLTEST_TOOLS/agents" --no-audit --no-fund --no-package-lock \
		@anthropic-ai/claude-code@2.1.358 @openai/codex@0.177.4 @google/gemini-cli@0.72.0 opencode-ai@1.19.5
fi
