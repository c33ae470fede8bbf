// Command server is an MCP server for tests: over stdio, or over HTTP if PORT is set.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"net/http"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type result = mcp.CallToolResult

func text(format string, args ...any) *result {
	return &result{Content: []mcp.Content{&mcp.TextContent{Text: fmt.Sprintf(format, args...)}}}
}

func newServer() *mcp.Server {
	var calls atomic.Int64
	server := mcp.NewServer(&mcp.Implementation{Name: "test"}, nil)
	for name, answer := range map[string]func(arguments json.RawMessage) *result{
		"echo":    func(arguments json.RawMessage) *result { return &result{StructuredContent: arguments} },
		"count":   func(json.RawMessage) *result { return text("%d", calls.Add(1)) },
		"large":   func(json.RawMessage) *result { return text("%s", strings.Repeat("x", 1<<20)) },
		"hang":    func(json.RawMessage) *result { time.Sleep(time.Hour); return nil },
		"crash":   func(json.RawMessage) *result { log.Print("out of widgets"); os.Exit(7); return nil },
		"babble":  func(json.RawMessage) *result { fmt.Println("Processing..."); return text("done") },
		"invalid": func(json.RawMessage) *result { return nil },
		"where": func(json.RawMessage) *result {
			dir, _ := os.Getwd()
			return text("%s in %s", os.Getenv("GREETING"), dir)
		},
		"refuse": func(json.RawMessage) *result {
			reply := text("no such order; I was given %s", os.Getenv("SHOP_TOKEN"))
			reply.IsError = true
			return reply
		},
	} {
		tool := &mcp.Tool{Name: name, InputSchema: json.RawMessage(`{"type":"object"}`)}
		server.AddTool(tool, func(_ context.Context, request *mcp.CallToolRequest) (*result, error) {
			if reply := answer(request.Params.Arguments); reply != nil {
				return reply, nil
			}
			return nil, &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: "qty must be a number"}
		})
	}
	return server
}

// onlyNewest refuses the handshake, as a server does that speaks no older revision.
func onlyNewest(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		if method == "initialize" {
			return nil, &jsonrpc.Error{Code: mcp.CodeUnsupportedProtocolVersion, Message: "unsupported protocol version"}
		}
		return next(ctx, method, request)
	}
}

func serve(server *mcp.Server, port string) {
	get := func(*http.Request) *mcp.Server { return server }
	streams := mcp.NewStreamableHTTPHandler(get, nil)
	http.Handle("/mcp", streams)
	http.Handle("/json", mcp.NewStreamableHTTPHandler(get, &mcp.StreamableHTTPOptions{JSONResponse: true, Stateless: true}))
	http.Handle("/moved", http.RedirectHandler("http://localhost:"+port+"/private", http.StatusTemporaryRedirect))
	http.HandleFunc("/private", func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer made-up-key-123" {
			http.Error(w, "who are you?", http.StatusUnauthorized)
			return
		}
		streams.ServeHTTP(w, r)
	})
	log.Fatal(http.ListenAndServe("127.0.0.1:"+port, nil))
}

func main() {
	server := newServer()
	switch os.Getenv("MODE") {
	case "broken":
		log.Fatal("no database")
	case "silent":
		time.Sleep(time.Hour)
	case "newest":
		server.AddReceivingMiddleware(onlyNewest)
	}
	if port := os.Getenv("PORT"); port != "" {
		serve(server, port)
	}
	_ = server.Run(context.Background(), &mcp.StdioTransport{})
	_ = os.WriteFile("closed", nil, 0o644)
}
