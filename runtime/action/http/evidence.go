package http

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"skilltest/runtime"
	"skilltest/runtime/proc"
	"skilltest/runtime/result"
)

func (x *exchange) evidence() []result.Evidence {
	pieces := []result.Evidence{{Title: "request", Text: runtime.Excerpt(proc.Quote(x.curl()...))}}
	if len(x.first.withheld) > 0 {
		pieces = append(pieces, result.Evidence{Title: "not sent",
			Text: strings.Join(x.first.withheld, ", ") + ": default credentials go only to the origin of base_url"})
	}
	if len(x.redirects) > 0 {
		pieces = append(pieces, result.Evidence{Title: "redirects", Text: runtime.Excerpt(strings.Join(x.redirects, "\n"))})
	}
	if x.reply != nil {
		pieces = append(pieces, result.Evidence{Title: "reply", Text: x.showReply()})
	}
	return pieces
}

func (x *exchange) showReply() string {
	lines := append([]string{x.reply.Proto + " " + x.reply.Status}, headerLines(x.reply.Header)...)
	head := runtime.Excerpt(strings.Join(lines, "\n"))
	if x.text == "" {
		return head
	}
	return head + "\n\n" + runtime.Excerpt(x.text)
}

func headerLines(header http.Header) []string {
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(header)) {
		for _, value := range header[name] {
			lines = append(lines, name+": "+value)
		}
	}
	return lines
}

// curl gives the words of a command that sends the same request.
func (x *exchange) curl() []string {
	r := x.first
	words := []string{"curl"}
	switch {
	case r.method == http.MethodHead:
		words = append(words, "--head")
	case r.body.given && r.method == http.MethodPost && x.args.Bool("follow_redirects"): // -X would keep POST after a 303
	case r.body.given || r.method != http.MethodGet:
		words = append(words, "-X", r.method)
	}
	if words = append(words, r.url.String()); strings.ContainsAny(r.url.String(), "[]") {
		words = append(words, "--globoff")
	}
	if strings.Contains(r.url.Path, "/.") {
		words = append(words, "--path-as-is")
	}
	if x.args.Bool("follow_redirects") {
		words = append(words, "--location")
	}
	if x.reply != nil && x.reply.Header["Content-Encoding"] != nil {
		words = append(words, "--compressed")
	}
	return slices.Concat(words, r.tls.curl(), x.curlHeaders(), r.body.curl())
}

func (x *exchange) curlHeaders() []string {
	header := x.first.header.Clone()
	header["Cookie"] = x.cookie
	var words []string
	if x.first.body.parts != nil {
		header.Del("Content-Type") // curl picks its own boundary
	} else if x.first.body.given && header["Content-Type"] == nil {
		words = []string{"-H", "Content-Type:"} // or curl would call it a form
	}
	for _, line := range headerLines(header) {
		if name, isEmpty := strings.CutSuffix(line, ": "); isEmpty {
			line = name + ";"
		}
		words = append(words, "-H", line)
	}
	return words
}

func (f tlsFiles) curl() []string {
	var words []string
	for _, option := range [][]string{{"--cacert", f.ca}, {"--cert", f.cert}, {"--key", f.key}} {
		if option[1] != "" {
			words = append(words, option...)
		}
	}
	if f.insecure {
		words = append(words, "--insecure")
	}
	return words
}

func (b body) curl() []string {
	switch {
	case b.file != "":
		return []string{"--data-binary", "@" + b.file}
	case b.parts == nil && b.given:
		return []string{"--data-raw", b.data}
	}
	var words []string
	for _, p := range b.parts {
		words = append(words, p.curl()...)
	}
	return words
}

func (p part) curl() []string {
	if p.contentType == "" {
		return []string{"--form-string", p.name + "=" + p.content}
	}
	value := doubleQuote(p.content)
	if p.file != "" {
		value = "@" + doubleQuote(p.file)
	}
	if p.filename != "" {
		value += ";filename=" + doubleQuote(p.filename)
	}
	return []string{"--form", fmt.Sprintf("%s=%s;type=%s", p.name, value, p.contentType)}
}
