package mcp

import (
	"cmp"
	"encoding/json"
	"strings"

	"skilltest/dsl"
	"skilltest/runtime/secret"
)

// Endpoint is how a client reaches a server: a command, or else a URL.
type Endpoint struct {
	Name string

	Command []string
	Dir     string            // absolute; a relative Command[0] resolves from it
	Env     map[string]string // to add to the environment

	URL     string // streamable HTTP
	Headers map[string]string
}

// IsMocked reports whether an mcp_server block is a mock. It works on a block from Peek.
func IsMocked(server *dsl.Args) bool { return server.Block("tool") != nil }

// Fingerprint is equal for two evaluated blocks that declare the same server.
// That of a mock holds no path or port, so it can go into a stored key.
func Fingerprint(server *dsl.Args) string {
	// Strings, and JSON made by matchers, always encode.
	data, _ := json.Marshal([]any{declaredEndpoint(server), mockedTools(server)})
	return string(data)
}

// NoticeSecrets tells the masker of the credentials in an evaluated block.
func NoticeSecrets(server *dsl.Args, masker *secret.Masker) {
	endpoint := declaredEndpoint(server)
	masker.Learn(endpoint.URL)
	masker.Learn(strings.Join(endpoint.Command, " "))
	for _, values := range []map[string]string{endpoint.Env, endpoint.Headers} {
		for name, value := range values {
			masker.Notice(name, value)
		}
	}
}

func declaredEndpoint(server *dsl.Args) Endpoint {
	endpoint := Endpoint{Name: server.Label, URL: server.String("url"), Headers: server.TextMap("headers")}
	if server.Has("command") {
		endpoint.Command = server.Strings("command")
		endpoint.Dir = cmp.Or(server.String("dir"), server.Dir("command"))
		endpoint.Env = server.TextMap("env")
	}
	return endpoint
}
