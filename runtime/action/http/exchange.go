package http

import (
	"context"
	"io"
	"maps"
	"net/http"
	"net/url"
	"strings"

	"skilltest/dsl"
	"skilltest/runtime"
)

const (
	userAgent = "skilltest"
	// mostStale bounds how many closed connections one request may run into.
	mostStale = 3
)

// exchange is one attempt: a request, any redirects, and the last reply.
type exchange struct {
	*Action
	args    *dsl.Args
	session *runtime.Session // nil where cookies are off
	limit   int

	first     request
	address   *url.URL // of the latest request
	cookie    []string // the Cookie header of the first
	redirects []string
	cookies   []*http.Cookie // that any of the replies set
	reply     *http.Response // nil until the latest request's headers are answered
	text      string
}

func (x *exchange) run(ctx context.Context) error {
	current := x.first
	for {
		pool, err := x.transports.get(current.tls)
		if err != nil {
			return ours{err}
		}
		x.address = current.url
		if x.reply, err = x.send(ctx, pool, current); err != nil { //nolint:bodyclose // readText or discard does
			return nameLimit(err)
		}
		x.noteHeaders()
		if !x.args.Bool("follow_redirects") || !isRedirect(x.reply) {
			x.text, err = readText(x.reply, x.limit)
			if x.reply.StatusCode == http.StatusInternalServerError {
				// After a crash, servers such as uvicorn hang up unannounced, which would fail the next case.
				pool.CloseIdleConnections()
			}
			return err
		}
		discard(x.reply)
		if current, err = x.redirect(current); err != nil {
			return err
		}
	}
}

func (x *exchange) send(ctx context.Context, pool *http.Transport, r request) (*http.Response, error) {
	header := wireHeader(r)
	if x.session != nil {
		addCookies(header, keptCookies(x.session, r.url))
	}
	if len(x.redirects) == 0 {
		x.cookie = header["Cookie"]
	}
	for stale := 0; ; stale++ {
		message := http.Request{Method: r.method, URL: r.url, Header: header, Host: r.header.Get("Host")}
		if data := r.body.data; data != "" {
			message.GetBody = func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(data)), nil }
			message.Body, _ = message.GetBody()
			message.ContentLength = int64(len(data))
		}
		reply, err := pool.RoundTrip(message.WithContext(ctx))
		// net/http gives this error, which it does not export, only for a
		// connection that had closed before any of the request was written.
		if err == nil || err.Error() != "http: server closed idle connection" || stale == mostStale {
			return reply, err
		}
	}
}

func wireHeader(r request) http.Header {
	header := make(http.Header, len(r.header)+3)
	header["User-Agent"], header["Accept"] = []string{userAgent}, []string{"*/*"}
	if asksForGzip(r) {
		header["Accept-Encoding"] = []string{"gzip"}
	}
	maps.Copy(header, r.header)
	// Under these spellings net/http would silently send a POST again when the server hangs up on it.
	for _, name := range [...]string{"Idempotency-Key", "X-Idempotency-Key"} {
		if values, given := header[name]; given {
			delete(header, name)
			header[strings.ToLower(name)] = values
		}
	}
	return header
}

// asksForGzip leaves out requests whose answer is about the size of the plain body.
func asksForGzip(r request) bool { return r.method != http.MethodHead && r.header["Range"] == nil }

func (x *exchange) noteHeaders() {
	for name, values := range x.reply.Header {
		for _, value := range values {
			x.masker.Notice(name, value)
		}
	}
	for _, cookie := range x.reply.Cookies() {
		x.masker.Add(cookie.Value)
		x.cookies = append(x.cookies, cookie)
		if x.session != nil {
			keepCookie(x.session, x.address, *cookie)
		}
	}
}
