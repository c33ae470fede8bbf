package host

import (
	"fmt"
	"net"
	goruntime "runtime"
	"strconv"
	"strings"
)

// relayScript runs before each sandboxed command. On Linux a command has a loopback of its
// own, and clients never send loopback traffic to a proxy. So a relay listens there on each
// allowed port, and goes out through the sandbox's proxy, which still applies its allow-list.
const relayScript = `skilltest_relay() {
  [ -n "$SANDBOX_RUNTIME" ] || return 0
  local proxy="${HTTP_PROXY#http://}" auth= port tries
  case $proxy in *@*) auth=",proxyauth=${proxy%%@*}" proxy="${proxy##*@}" ;; esac
  for port in "$@"; do
    (socat "TCP-LISTEN:$port,bind=127.0.0.1,fork,reuseaddr" \
      "PROXY:${proxy%%:*}:127.0.0.1:$port,proxyport=${proxy##*:}$auth" </dev/null >/dev/null 2>&1 &)
    tries=0
    until grep -q ":$(printf %%04X "$port") 0*:0000 0A" /proc/net/tcp || [ $((tries += 1)) -gt 500 ]; do sleep 0.01; done
  done
}
skilltest_relay %s
`

func (c *claude) sandbox() (object, error) {
	allowed, ports := []string{}, []string{}
	for _, address := range c.job.Network {
		allowed = append(allowed, address)
		name, port, _ := net.SplitHostPort(address)
		if _, err := strconv.ParseUint(port, 10, 16); err == nil && (name == "127.0.0.1" || name == "localhost") {
			allowed, ports = append(allowed, "127.0.0.1:"+port), append(ports, port)
		}
	}
	denied := []object{}
	for _, name := range c.loginSecrets() {
		denied = append(denied, object{"name": name, "mode": "deny"})
	}
	settings := object{
		"enabled": true, "failIfUnavailable": true, "allowUnsandboxedCommands": false,
		"network":     object{"allowedDomains": allowed, "allowLocalBinding": len(ports) > 0}, // the latter is for macOS
		"filesystem":  object{"denyRead": c.hidden(claudeFile(c.host.Env, ".credentials.json")), "allowWrite": []string{c.scratch("tmp", "cache")}},
		"credentials": object{"envVars": denied},
	}
	if len(ports) == 0 || goruntime.GOOS != "linux" {
		return settings, nil
	}
	c.env["CLAUDE_ENV_FILE"] = c.scratch("relay.sh")
	return settings, writePrivate(c.scratch("relay.sh"), fmt.Sprintf(relayScript, strings.Join(ports, " ")))
}
