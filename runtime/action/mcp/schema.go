// Package mcp calls tools on Model Context Protocol servers, and serves mocked
// ones. It holds the mcp action and the mcp_server block.
package mcp

import (
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"skilltest/dsl"
	"skilltest/matchers"
)

// ServerKind is the name of the block that declares a server.
const ServerKind = "mcp_server"

const (
	defaultTimeout  = 10 * time.Second
	defaultMaxBytes = 64 << 20
	maxToolName     = 128
)

// Schema describes the mcp block.
func (*Action) Schema() *dsl.ActionSchema {
	return &dsl.ActionSchema{
		Schema: dsl.Schema{
			Name: "mcp",
			Doc:  "Calls one tool on an MCP server.",
			Attrs: []dsl.Attr{
				{Name: "server", Type: dsl.Names, Refers: ServerKind, Required: true, Check: checkOneServer, Doc: "The `mcp_server` to call."},
				{Name: "tool", Type: dsl.String, Required: true, Check: checkNotEmpty, Doc: "The tool's name."},
				{Name: "arguments", Type: dsl.Object, Doc: "The tool's arguments."},
			},
		},
		Timeout:   defaultTimeout,
		Values:    []string{"is_error", "content"},
		Success:   "is_error",
		Resources: []*dsl.Schema{ServerSchema()},
	}
}

// ServerSchema describes the mcp_server block.
func ServerSchema() *dsl.Schema {
	return &dsl.Schema{
		Name:     ServerKind,
		Doc:      "An MCP server, real or mocked, for `mcp` cases and for agents.",
		Labelled: true,
		Attrs: []dsl.Attr{
			{Name: "command", Type: dsl.Strings, Check: dsl.CheckCommand, Doc: "The program and arguments of a server that speaks over stdio."},
			{Name: "dir", Type: dsl.Path, Doc: "Where `command` runs. Default: the folder of this file."},
			{Name: "env", Type: dsl.TextMap, Check: dsl.CheckEnvironment, Doc: "Environment variables to add for `command`."},
			{Name: "url", Type: dsl.URL, Check: checkURL, Doc: "The address of a server that speaks streamable HTTP."},
			{Name: "headers", Type: dsl.TextMap, FoldKeys: true, Doc: "Headers for every request to `url`."},
			{Name: "timeout", Type: dsl.Duration, Doc: "How long the server may take to start. Default: the `timeout` of the first case that needs it."},
			{Name: "max_bytes", Type: dsl.Int, Check: dsl.CheckPositive, Doc: "The largest reply that an `mcp` case accepts. Default: 64 MiB."},
		},
		Blocks:    []*dsl.Schema{toolSchema()},
		Exclusive: [][]string{{"command", "url", "tool"}},
		NeedsOne:  []string{"command", "url", "tool"},
		Check:     checkServer,
	}
}

func toolSchema() *dsl.Schema {
	return &dsl.Schema{
		Name:     "tool",
		Doc:      "A mocked tool, which gives the same result to every call.",
		Labelled: true,
		Attrs: []dsl.Attr{
			{Name: "result", Type: dsl.Any, Required: true, Doc: "A string is sent as text, anything else as JSON, and an object also as structured content."},
			{Name: "description", Type: dsl.String, Doc: "What an agent is told about the tool."},
			{Name: "input_schema", Type: dsl.Object, Check: checkInputSchema, Doc: "The JSON Schema of the arguments, as shown to an agent. Default: any object."},
			{Name: "is_error", Type: dsl.Bool, Doc: "Marks the result as an error."},
		},
		Check: checkToolName,
	}
}

func checkServer(server *dsl.Args) error {
	for _, rule := range [][2]string{{"dir", "command"}, {"env", "command"}, {"headers", "url"}} {
		if server.Has(rule[0]) && !server.Has(rule[1]) {
			return fmt.Errorf("%s applies only to a server that has %s", rule[0], rule[1])
		}
	}
	return nil
}

func checkToolName(tool *dsl.Args) error {
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-."
	if tool.Label == "" || len(tool.Label) > maxToolName || strings.Trim(tool.Label, allowed) != "" {
		return fmt.Errorf("a tool's name is 1 to %d ASCII letters, digits, dots, hyphens and underscores", maxToolName)
	}
	return nil
}

func checkInputSchema(value any) error {
	schema, _ := value.(*matchers.Object)
	if kind, _ := schema.Get("type"); kind != "object" {
		return errors.New(`an input schema needs type = "object"`)
	}
	return nil
}

func checkOneServer(value any) error {
	if names, _ := value.([]string); len(names) != 1 {
		return errors.New("name exactly one server")
	}
	return nil
}

func checkNotEmpty(value any) error {
	if value == "" {
		return errors.New("it must not be empty")
	}
	return nil
}

func checkURL(value any) error {
	text, _ := value.(string)
	if address, err := url.Parse(text); err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
		return errors.New("it must be a whole http:// or https:// address")
	}
	return nil
}
