package http

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
)

const mostRedirects = 10

func isRedirect(reply *http.Response) bool {
	switch reply.StatusCode {
	case http.StatusMovedPermanently, http.StatusFound, http.StatusSeeOther, http.StatusTemporaryRedirect, http.StatusPermanentRedirect:
		return reply.Header.Get("Location") != ""
	}
	return false
}

// discard reads a short body to its end, so that the connection can be used again.
func discard(reply *http.Response) {
	if reply.ContentLength > 0 && reply.ContentLength < 4<<10 {
		_, _ = io.Copy(io.Discard, reply.Body)
	}
	reply.Body.Close()
}

// refusedRedirect is a redirect that is not followed although that was asked for.
type refusedRedirect string

func (r refusedRedirect) Error() string { return string(r) }

// redirect makes the request that the latest reply asks for.
func (x *exchange) redirect(previous request) (request, error) {
	location := x.reply.Header.Get("Location")
	target, err := previous.url.Parse(escapeUnsafe(location))
	switch {
	case len(x.redirects) == mostRedirects:
		return previous, refusedRedirect(fmt.Sprintf("still redirected after %d redirects", mostRedirects))
	case err != nil || target.Scheme != "http" && target.Scheme != "https":
		return previous, refusedRedirect(fmt.Sprintf("redirected to %q, which is no http or https address", location))
	}
	next := previous
	next.url, next.header, target.User = target, previous.header.Clone(), nil
	if dropsBody(x.reply.StatusCode, previous.method) {
		next.method, next.body = http.MethodGet, body{}
		next.header.Del("Content-Type")
		next.header.Del("Content-Encoding")
	}
	if !sameOrigin(previous.url, target) {
		if x.holdsCredential(next.body) {
			return previous, refusedRedirect(fmt.Sprintf("not redirected to %s: that is another origin, and the body holds a credential", target.Host))
		}
		x.dropCredentials(&next)
	}
	x.redirects = append(x.redirects, fmt.Sprintf("%s → %s %s", x.reply.Status, next.method, target))
	return next, nil
}

// dropsBody follows the Fetch standard.
func dropsBody(status int, method string) bool {
	if status == http.StatusSeeOther {
		return method != http.MethodHead
	}
	return status < http.StatusSeeOther && method == http.MethodPost
}

func (x *exchange) holdsCredential(b body) bool {
	return x.masker.Contains(b.data) || slices.ContainsFunc(b.parts, func(p part) bool { return x.masker.IsCredentialName(p.name) })
}

// dropCredentials also drops default headers, which were written for the first origin, apart from those about the format.
func (x *exchange) dropCredentials(r *request) {
	r.tls.cert, r.tls.key = "", ""
	r.header.Del("Authorization")
	r.header.Del("Host")
	for name, value := range texts(x.args.Object("headers")) {
		lower := strings.ToLower(name)
		aboutFormat := strings.HasPrefix(lower, "accept") || strings.HasPrefix(lower, "content-")
		if mayBeCredential(x.masker, name, value) || x.args.Inherited("headers", name) && !aboutFormat {
			r.header.Del(name)
		}
	}
}
