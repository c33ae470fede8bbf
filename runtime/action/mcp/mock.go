package mcp

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"sync"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"skilltest/dsl"
	"skilltest/matchers"
)

// Mocks serves mocked servers on loopback, from the first time each is asked
// for until Close. The zero value is ready, and it is safe for concurrent use.
type Mocks struct {
	mu     sync.Mutex
	server *http.Server
	routes *http.ServeMux
	origin string
	urls   map[string]string // by fingerprint
}

// Endpoint turns an evaluated mcp_server block into what a client needs. A mock
// gets a URL; a real server is not started.
func (m *Mocks) Endpoint(server *dsl.Args) (Endpoint, error) {
	endpoint := declaredEndpoint(server)
	if !IsMocked(server) {
		return endpoint, nil
	}
	var err error
	if endpoint.URL, err = m.serve(server); err != nil {
		return Endpoint{}, fmt.Errorf("cannot serve the mocked MCP server %q: %w", server.Label, err)
	}
	return endpoint, nil
}

// Close stops serving.
func (m *Mocks) Close() error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.server == nil {
		return nil
	}
	return m.server.Close()
}

func (m *Mocks) serve(server *dsl.Args) (string, error) {
	key := Fingerprint(server)
	m.mu.Lock()
	defer m.mu.Unlock()
	if address, served := m.urls[key]; served {
		return address, nil
	}
	handler, err := mockHandler(server.Label, mockedTools(server))
	if err == nil && m.server == nil {
		err = m.listen()
	}
	if err != nil {
		return "", err
	}
	path := "/" + rand.Text() // other users of the machine can reach the port
	m.routes.Handle(path, handler)
	m.urls[key] = m.origin + path
	return m.urls[key], nil
}

func (m *Mocks) listen() error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	m.origin, m.routes, m.urls = "http://"+listener.Addr().String(), http.NewServeMux(), map[string]string{}
	m.server = &http.Server{Handler: m.routes, ReadHeaderTimeout: time.Minute}
	go func() { _ = m.server.Serve(listener) }() // ends with Close
	return nil
}

type mockedTool struct {
	Name, Description, Text string
	InputSchema, Structured json.RawMessage
	IsError                 bool
}

func mockedTools(server *dsl.Args) []mockedTool {
	var tools []mockedTool
	for _, block := range server.Blocks("tool") {
		tool := mockedTool{
			Name: block.Label, Description: block.String("description"), IsError: block.Bool("is_error"),
			InputSchema: json.RawMessage(`{"type":"object","properties":{}}`), // some models' APIs insist on properties
		}
		if block.Has("input_schema") {
			tool.InputSchema = json.RawMessage(matchers.JSON(block.Object("input_schema")))
		}
		result := block.Value("result")
		var isText bool
		if tool.Text, isText = result.(string); !isText {
			tool.Text = matchers.JSON(result)
		}
		if matchers.TypeName(result) == "object" {
			tool.Structured = json.RawMessage(tool.Text)
		}
		tools = append(tools, tool)
	}
	return tools
}

func (t mockedTool) answer(context.Context, *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
	result := &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: t.Text}}, IsError: t.IsError}
	if t.Structured != nil {
		result.StructuredContent = t.Structured
	}
	return result, nil
}

func mockHandler(name string, tools []mockedTool) (handler http.Handler, err error) {
	defer func() {
		if refusal := recover(); refusal != nil { // how the SDK refuses an input schema
			err = fmt.Errorf("%v", refusal)
		}
	}()
	server := sdk.NewServer(&sdk.Implementation{Name: name, Version: "mocked"}, &sdk.ServerOptions{
		Capabilities: &sdk.ServerCapabilities{Tools: &sdk.ToolCapabilities{}},
	})
	for _, tool := range tools {
		server.AddTool(&sdk.Tool{Name: tool.Name, Description: tool.Description, InputSchema: tool.InputSchema}, tool.answer)
	}
	options := &sdk.StreamableHTTPOptions{Stateless: true, JSONResponse: true}
	return sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return server }, options), nil
}
