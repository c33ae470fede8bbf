package mcp

import (
	"cmp"
	"encoding/json"
	"os"
	"strings"

	"skilltest/dsl"
	"skilltest/matchers"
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

func declaredEndpoint(server *dsl.Args) Endpoint {
	endpoint := Endpoint{Name: server.Label, URL: server.String("url"), Headers: joined(server.Object("headers"), ", ")}
	if server.Has("command") {
		endpoint.Command = server.Strings("command")
		endpoint.Dir = cmp.Or(server.String("dir"), server.Dir("command"))
		endpoint.Env = joined(server.Object("env"), string(os.PathListSeparator))
	}
	return endpoint
}

func joined(textMap *matchers.Object, separator string) map[string]string {
	if textMap.Len() == 0 {
		return nil
	}
	texts := make(map[string]string, textMap.Len())
	for key, value := range textMap.All {
		switch value := value.(type) {
		case string:
			texts[key] = value
		case []string:
			texts[key] = strings.Join(value, separator)
		}
	}
	return texts
}
