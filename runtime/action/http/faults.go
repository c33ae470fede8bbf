package http

import (
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"syscall"
	"time"
)

// ours is a fault of the run, which says nothing about the server.
type ours struct{ error }

type tooLarge struct {
	what  string
	limit int
}

func (t tooLarge) Error() string {
	return fmt.Sprintf("%s is larger than the limit of %d bytes; raise max_bytes to allow it", t.what, t.limit)
}

// nameLimit makes net/http's limit on headers an error like our own limits.
func nameLimit(err error) error {
	if strings.Contains(err.Error(), "server response headers exceeded") {
		return ours{fmt.Errorf("the reply's headers are larger than the limit of %d MiB", largestHeaders>>20)}
	}
	return err
}

func isOurs(err error) bool {
	_, marked := errors.AsType[ours](err)
	_, overLimit := errors.AsType[tooLarge](err)
	return marked || overLimit || errors.Is(err, syscall.EMFILE) || errors.Is(err, syscall.ENFILE) || isProxyFault(err)
}

func isProxyFault(err error) bool {
	operation, ok := errors.AsType[*net.OpError](err)
	return ok && operation.Op == "proxyconnect"
}

func (x *exchange) timedOut(limit time.Duration) string {
	if x.reply == nil {
		return fmt.Sprintf("timed out after %s with no reply from %s", limit, x.address.Host)
	}
	return fmt.Sprintf("timed out after %s: the reply had not ended after %d bytes", limit, len(x.text))
}

// explain says in plain words why there is no reply to check.
func (x *exchange) explain(err error) string {
	host := x.address.Host
	if refused, ok := errors.AsType[refusedRedirect](err); ok {
		return refused.Error()
	}
	if untrusted, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return fmt.Sprintf("the certificate of %s is not trusted (%v); name its authority in tls { ca }", host, untrusted.Err)
	}
	_, notTLS := errors.AsType[tls.RecordHeaderError](err)
	hungUp := errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, syscall.ECONNRESET)
	switch {
	case x.reply != nil && hungUp:
		return fmt.Sprintf("the reply broke off after %d bytes", len(x.text))
	case x.reply != nil:
		return fmt.Sprintf("the reply's body cannot be read: %v", err)
	case hungUp:
		return host + " closed the connection without a reply"
	case errors.Is(err, syscall.ECONNREFUSED):
		return "connection refused: nothing listens on " + host
	case notTLS || errors.Is(err, http.ErrSchemeMismatch):
		return host + " does not speak TLS; try http://"
	case strings.HasSuffix(err.Error(), "tls: certificate required"):
		return host + " requires a client certificate; give one in tls { cert, key }"
	}
	return fmt.Sprintf("no reply from %s: %v", host, err)
}
