package report

import (
	"bufio"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"html"
	"io/fs"
	"strings"

	"skilltest/runtime/result"
)

//go:embed html/page.html html/*.css html/*.js
var assets embed.FS

// writeHTML writes one page that loads nothing. Its policy lets only its own
// script and styles run, and it holds the terminal's report for viewers that run none.
func writeHTML(out *bufio.Writer, doc *result.Document) error {
	data, err := json.Marshal(newHTMLData(doc)) // escapes <, so no text can end the element
	if err != nil {
		return err
	}
	script := `"use strict";` + "\n" + asset("html/*.js") + "start();\n"
	styles := asset("html/*.css")
	policy := "default-src 'none'; script-src " + digest(script) + "; style-src " + digest(styles) +
		"; img-src data:; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
	fallback := page{}.render(func(p *page) {
		p.verdict(doc, nil)
		p.document(doc, false, nil)
	})
	_, err = strings.NewReplacer(
		"{{policy}}", policy, "{{title}}", html.EscapeString(title(doc)), "{{styles}}", styles,
		"{{fallback}}", html.EscapeString(fallback), "{{data}}", string(data), "{{script}}", script,
	).WriteString(out, asset("html/page.html"))
	return err
}

// asset joins the embedded files that match, with the line ends that a browser hashes.
func asset(pattern string) string {
	var text strings.Builder
	names, _ := fs.Glob(assets, pattern)
	for _, name := range names {
		content, _ := assets.ReadFile(name)
		text.Write(content)
	}
	return strings.ReplaceAll(text.String(), "\r\n", "\n")
}

func digest(source string) string {
	sum := sha256.Sum256([]byte(source))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
