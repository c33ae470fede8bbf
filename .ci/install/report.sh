# A browser and its driver for the HTML report, the type checker for its script, and tmux for the live display.
apt-get install -y -qq --no-install-recommends chromium fonts-dejavu-core tmux
npm install --prefix "$SKILLTEST_TOOLS/report" --no-audit --no-fund --no-package-lock playwright-core@1.64.1 typescript@5.9.3
