package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"skilltest/runtime/proc"
)

const (
	// handshakeProtocol is the last revision that opens with initialize. It is
	// tried first because older servers hang or die on the probe of later ones.
	handshakeProtocol = "2025-11-25"
	newestProtocol    = ""

	logBytes = 16 << 10
)

// link is what a session runs over.
type link interface {
	transport() sdk.Transport
	// explain names the cause of a broken call, where the link knows it better than the SDK.
	explain(err error) error
	close()
}

// session is one connection to a server. Its other fields may be read once ready is closed.
type session struct {
	endpoint Endpoint
	maxBytes int
	stderr   proc.Tail
	ready    chan struct{}
	usable   context.Context // ends, with the cause, if the link gives up
	abandon  context.CancelCauseFunc

	link   link
	client *sdk.ClientSession
	err    error // why it did not start
}

func newSession(endpoint Endpoint, maxBytes int) *session {
	s := &session{endpoint: endpoint, maxBytes: maxBytes, stderr: proc.Tail{Limit: logBytes}, ready: make(chan struct{})}
	s.usable, s.abandon = context.WithCancelCause(context.Background())
	return s
}

func (s *session) open(ctx context.Context, runner *proc.Runner, limit time.Duration) {
	defer close(s.ready)
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	s.err = s.connect(ctx, runner, handshakeProtocol)
	if refusal, _ := errors.AsType[*jsonrpc.Error](s.err); refusal != nil && wantsNewerProtocol(refusal) {
		s.err = s.connect(ctx, runner, newestProtocol)
	}
	if s.err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		s.err = fmt.Errorf("no answer to the handshake within %s; for a slow start, set timeout in its block", limit)
	}
}

func wantsNewerProtocol(refusal *jsonrpc.Error) bool {
	return refusal.Code == sdk.CodeUnsupportedProtocolVersion || refusal.Code == jsonrpc.CodeMethodNotFound
}

func (s *session) connect(ctx context.Context, runner *proc.Runner, protocol string) (err error) {
	if s.endpoint.URL != "" {
		s.link = newHTTPLink(s.endpoint, s.maxBytes, s.abandon)
	} else if s.link, err = startProcess(runner, s.endpoint, s.maxBytes, &s.stderr); err != nil {
		return err
	}
	options := &sdk.ClientOptions{Capabilities: &sdk.ClientCapabilities{}}
	client := sdk.NewClient(&sdk.Implementation{Name: "skilltest", Version: "1"}, options)
	if s.client, err = client.Connect(ctx, s.link.transport(), &sdk.ClientSessionOptions{ProtocolVersion: protocol}); err != nil {
		err = s.explain(err)
		s.link.close()
	}
	return err
}

func (s *session) explain(err error) error {
	return cmp.Or(context.Cause(s.usable), s.link.explain(err))
}

func (s *session) close() {
	<-s.ready
	if s.err != nil {
		return
	}
	if s.endpoint.URL == "" {
		s.link.close() // first, to free a write that the server never reads
	}
	_ = s.client.Close() // every result is in; a server that objects changes none
	s.link.close()
}

// toolNames lists the server's tools, or fails if the list is not to be had whole.
func (s *session) toolNames(ctx context.Context) ([]string, error) {
	var names []string
	for tool, err := range s.client.Tools(ctx, nil) {
		if err != nil {
			return nil, err
		}
		names = append(names, tool.Name)
	}
	return names, nil
}

func tooLarge(maxBytes int) error {
	return fmt.Errorf("a reply is over the limit of %d bytes; max_bytes in its block raises that", maxBytes)
}
