package mcp

import (
	"context"
	"errors"
	"io"
	"net/http"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

const idleConnections = 64

// httpLink adds the block's headers to each request, and limits each reply.
// The SDK follows no redirect to another origin, so the headers stay at this one.
type httpLink struct {
	endpoint Endpoint
	maxBytes int
	base     *http.Transport
	abandon  context.CancelCauseFunc
}

func newHTTPLink(endpoint Endpoint, maxBytes int, abandon context.CancelCauseFunc) *httpLink {
	base := http.DefaultTransport.(*http.Transport).Clone()
	base.MaxIdleConnsPerHost = idleConnections
	return &httpLink{endpoint: endpoint, maxBytes: maxBytes, base: base, abandon: abandon}
}

func (l *httpLink) transport() sdk.Transport {
	return &sdk.StreamableClientTransport{
		Endpoint:             l.endpoint.URL,
		HTTPClient:           &http.Client{Transport: l},
		DisableStandaloneSSE: true,
		MaxEventSize:         -1, // the whole reply is limited
	}
}

func (l *httpLink) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	for name, value := range l.endpoint.Headers {
		if strings.EqualFold(name, "Host") {
			request.Host = value
		}
		request.Header.Set(name, value)
	}
	response, err := l.base.RoundTrip(request)
	if err == nil {
		response.Body = limitedBody{http.MaxBytesReader(nil, response.Body, int64(l.maxBytes)), l}
	}
	return response, err
}

func (*httpLink) explain(err error) error { return err }

func (l *httpLink) close() { l.base.CloseIdleConnections() }

// limitedBody ends the session on an overflow, which the SDK takes for a stream to resume.
type limitedBody struct {
	io.ReadCloser
	link *httpLink
}

func (b limitedBody) Read(buffer []byte) (int, error) {
	n, err := b.ReadCloser.Read(buffer)
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		b.link.abandon(tooLarge(b.link.maxBytes))
	}
	return n, err
}
