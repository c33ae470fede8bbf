package http

import (
	"maps"
	"net/http"
	"slices"
	"strings"

	"skilltest/matchers"
)

func valueNames() []string { return []string{"status", "headers", "header_lists", "cookies", "url"} }

// values builds each of a reply's values only when a check reads it.
type values struct{ *exchange }

func (values) Keys() []string { return valueNames() }

func (v values) Get(name string) (any, bool) {
	switch name {
	case "status":
		return v.reply.StatusCode, true
	case "headers", "header_lists":
		return headers{replyHeader(v.reply), name == "header_lists"}, true
	case "url":
		return v.address.String(), true
	case "cookies":
		cookies := matchers.NewObject(len(v.cookies))
		for _, cookie := range v.cookies {
			cookies.Set(cookie.Name, cookie.Value)
		}
		return cookies, true
	}
	return nil, false
}

// replyHeader puts back what net/http takes out.
func replyHeader(reply *http.Response) http.Header {
	if len(reply.TransferEncoding) == 0 {
		return reply.Header
	}
	header := maps.Clone(reply.Header)
	header["Transfer-Encoding"] = reply.TransferEncoding
	return header
}

// headers are found in any letter case. A repeated one is joined by commas, unless lists are asked for.
type headers struct {
	header  http.Header
	asLists bool
}

func (h headers) Get(name string) (any, bool) {
	lines := h.header.Values(name)
	switch {
	case len(lines) == 0:
		return nil, false
	case h.asLists:
		return lines, true
	}
	return strings.Join(lines, ", "), true
}

func (h headers) Keys() []string {
	names := slices.Sorted(maps.Keys(h.header))
	for i, name := range names {
		names[i] = strings.ToLower(name)
	}
	return names
}
