package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"skilltest/matchers"
	"skilltest/runtime"
	"skilltest/runtime/proc"
	"skilltest/runtime/result"
	"skilltest/runtime/secret"
)

// codeRejected is the SDK's own code for a request that failed at the HTTP level.
const codeRejected = -32005

// Action is the mcp action.
type Action struct {
	masker   *secret.Masker
	sessions pool
}

// New returns the action. It starts servers through runner.
func New(runner *proc.Runner, masker *secret.Masker) *Action {
	return &Action{masker, pool{runner: runner, current: map[serverKey]*session{}}}
}

// Close ends every session, and the servers that the action started.
func (a *Action) Close() error { return a.sessions.close() }

// Run calls one tool.
func (a *Action) Run(ctx context.Context, call *runtime.Call) (*runtime.Outcome, error) {
	server, err := call.Blocks.Get(ServerKind, call.Args.Strings("server")[0])
	if err != nil {
		return nil, err
	}
	NoticeSecrets(server, a.masker)
	s, err := a.sessions.get(ctx, server, call.Timeout)
	if err != nil {
		return nil, err
	}
	x := &exchange{session: s, tool: call.Args.String("tool"), arguments: "{}"}
	if arguments := call.Args.Object("arguments"); arguments != nil {
		x.arguments = matchers.JSON(arguments)
	}
	a.masker.LearnSome(x.arguments)
	x.outcome.Evidence = x.evidence
	if s.err != nil {
		a.sessions.retire(server, s)
		return &x.outcome, fmt.Errorf("the MCP server %q did not start: %w", server.Label, s.err)
	}
	if err := x.call(ctx, call.Timeout); err != nil {
		if !isRejected(err) { // a rejected request leaves its session whole
			a.sessions.retire(server, s)
		}
		return &x.outcome, fmt.Errorf("the MCP server %q broke off: %w", server.Label, s.explain(err))
	}
	a.masker.LearnSome(x.outcome.Text)
	return &x.outcome, ctx.Err()
}

// exchange is one call and what came of it.
type exchange struct {
	session         *session
	tool, arguments string
	reply           *sdk.CallToolResult
	outcome         runtime.Outcome
}

// call fills in the outcome. It fails only if the connection did.
func (x *exchange) call(ctx context.Context, timeout time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	defer context.AfterFunc(x.session.usable, cancel)()
	started := time.Now()
	reply, err := x.session.client.CallTool(ctx, &sdk.CallToolParams{Name: x.tool, Arguments: json.RawMessage(x.arguments)})
	x.outcome.Duration = time.Since(started)
	refusal := serverRefusal(err)
	switch {
	case err == nil:
	case x.session.usable.Err() != nil:
		return context.Cause(x.session.usable)
	case ctx.Err() != nil:
		x.outcome.NoAnswer = fmt.Sprintf("the tool %q did not answer within %s", x.tool, timeout)
		return nil
	case refusal == nil:
		return err
	default:
		reply = &sdk.CallToolResult{IsError: true, Content: []sdk.Content{&sdk.TextContent{Text: refusal.Message}}}
	}
	x.reply = reply
	describeReply(reply, &x.outcome)
	if reply.IsError {
		x.outcome.NoAnswer = x.whyNoTool(ctx, refusal)
	}
	return nil
}

// whyNoTool keeps a misspelt tool from passing a case that expects an error.
func (x *exchange) whyNoTool(ctx context.Context, refusal *jsonrpc.Error) string {
	server := x.session.endpoint.Name
	names, err := x.session.toolNames(ctx)
	switch {
	case err == nil && !slices.Contains(names, x.tool):
		return strings.TrimSpace(fmt.Sprintf("the MCP server %q has no tool %q. %s", server, x.tool, matchers.Suggest(x.tool, names)))
	case err != nil && refusal != nil && refusal.Code == jsonrpc.CodeMethodNotFound:
		return fmt.Sprintf("the MCP server %q has no tool %q: %s", server, x.tool, refusal.Message)
	case err != nil && serverRefusal(err) == nil:
		return fmt.Sprintf("the MCP server %q gave an error, and then did not list its tools: %v", server, err)
	}
	return ""
}

// serverRefusal returns the server's own JSON-RPC error for a call, or nil if
// the call never got that far: a refused login is no answer from a tool.
func serverRefusal(err error) *jsonrpc.Error {
	refusal, _ := errors.AsType[*jsonrpc.Error](err)
	if refusal == nil || errors.Is(err, sdk.ErrConnectionClosed) || isRejected(err) && refusal.Code != jsonrpc.CodeInvalidParams {
		return nil
	}
	return refusal
}

func isRejected(err error) bool { return errors.Is(err, &jsonrpc.Error{Code: codeRejected}) }

func (x *exchange) evidence() []result.Evidence {
	evidence := []result.Evidence{{Title: "call", Text: fmt.Sprintf("%s: %s %s", x.session.endpoint.Name, x.tool, x.arguments)}}
	if x.reply != nil {
		evidence = append(evidence, replyEvidence(x.reply, x.outcome.Text)...)
	}
	if log := x.session.stderr.String(); log != "" {
		evidence = append(evidence, result.Evidence{Title: "server's stderr", Text: log, Tail: true})
	}
	return evidence
}
