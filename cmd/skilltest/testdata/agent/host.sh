# A command host that does as its prompt, a shell script, says. Its argument is a log of its runs.
echo run >> "$1"
say() { printf '{"type":"text","text":"%s"}\n' "$*"; }
load() { printf '{"type":"skill","name":"%s"}\n' "$1"; }
tool() { printf '{"type":"tool","name":"%s","input":{"arg":"%s"},"output":"ok","error":%s}\n' "$1" "$2" "${3:-false}"; }
cost() { printf '{"type":"usage","input_tokens":7,"output_tokens":3,"cost_usd":%s}\n' "$1"; }
fail() { printf '{"type":"error","message":"%s","status":%s}\n' "$1" "${2:-0}"; }
eval "$(cat)"
echo '{"type":"end"}'
