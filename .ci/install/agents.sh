# The four agent programs, and what their sandboxes and skill tools need.
apt-get install -y -qq bubblewrap socat ripgrep curl iproute2

# They stay off PATH, so that no other test can start one by accident.
npm install --prefix "$SKILLTEST_TOOLS/agents" --no-audit --no-fund --no-package-lock \
  @anthropic-ai/claude-code@2.1.358 @openai/codex@0.177.4 @google/gemini-cli@0.72.0 opencode-ai@1.19.5
