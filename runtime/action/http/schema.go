package http

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"skilltest/dsl"
	"skilltest/matchers"
)

const (
	defaultTimeout  = 10 * time.Second
	defaultMaxBytes = 64 << 20
)

// Schema describes the http block.
func (*Action) Schema() *dsl.ActionSchema {
	return &dsl.ActionSchema{
		Schema: dsl.Schema{
			Name: "http",
			Doc:  "Sends one request, and reads the whole reply.",
			Attrs: []dsl.Attr{
				{Name: "method", Type: dsl.String, Check: checkMethod, Doc: "Default: `POST` with a body, else `GET`."},
				{Name: "url", Type: dsl.URL, Required: true, Doc: "A whole address, or a path that is appended to `base_url`."},
				{Name: "base_url", Type: dsl.URL, Check: checkBaseURL, Doc: "What a relative `url` is appended to. Default credentials go only to its origin."},
				{Name: "query", Type: dsl.TextMap, Doc: "Query parameters to add. A list repeats its key."},
				{Name: "headers", Type: dsl.TextMap, FoldKeys: true, Check: checkHeaders, Doc: "Request headers, `Host` included. A list repeats its header."},
				{Name: "json", Type: dsl.Any, Doc: "A value to send as JSON."},
				{Name: "body", Type: dsl.String, Doc: "Text to send as it is."},
				{Name: "body_file", Type: dsl.Path, Doc: "A file to send byte for byte."},
				{Name: "form", Type: dsl.TextMap, Doc: "Fields to send URL-encoded. A list repeats its field."},
				{Name: "multipart", Type: dsl.Object, Check: checkMultipart, Doc: "Parts to send as form data: each is text, `{ file | content, filename, content_type }`, or a list of these."},
				{Name: "basic_auth", Type: dsl.Any, Check: checkBasicAuth, Doc: "`{ username, password }`, or `\"username:password\"`."},
				{Name: "follow_redirects", Type: dsl.Bool, Doc: "Follows up to 10 redirects. Credentials never go to another origin. Default: false."},
				{Name: "cookies", Type: dsl.Bool, Doc: "With false, the suite's cookies are neither sent nor changed. Default: true."},
				{Name: "max_bytes", Type: dsl.Int, Check: dsl.CheckPositive, Doc: "The largest reply, once unpacked, and the largest file to send; more is an error. Default: 64 MiB."},
			},
			Blocks:    []*dsl.Schema{tlsSchema()},
			Exclusive: [][]string{{"json", "body", "body_file", "form", "multipart"}},
			Check:     checkAddress,
		},
		Timeout: defaultTimeout,
		Values:  valueNames(),
		Success: "status",
	}
}

func tlsSchema() *dsl.Schema {
	return &dsl.Schema{
		Name: "tls",
		Doc:  "How the server is trusted, and how the client proves itself.",
		Attrs: []dsl.Attr{
			{Name: "ca", Type: dsl.Path, Doc: "A PEM file of the authorities to trust, in place of the system's."},
			{Name: "cert", Type: dsl.Path, Doc: "A PEM file with the client's certificate."},
			{Name: "key", Type: dsl.Path, Doc: "A PEM file with that certificate's key. Default: the `cert` file."},
			{Name: "insecure", Type: dsl.Bool, Doc: "Accepts any certificate from the server."},
		},
	}
}

func checkAddress(args *dsl.Args) error {
	if tls := args.Block("tls"); tls.Has("key") && !tls.Has("cert") {
		return errors.New("tls has a key but no cert")
	}
	if !args.Known("url") || args.Has("base_url") && !args.Known("base_url") {
		return nil
	}
	_, err := joinAddress(args.String("base_url"), args.String("url"))
	return err
}

func checkBaseURL(value any) error {
	text, _ := value.(string)
	_, err := parseAddress(text)
	return err
}

func checkMethod(value any) error {
	if method, _ := value.(string); !isToken(method) {
		return fmt.Errorf("%q is not a method", method)
	}
	return nil
}

func checkHeaders(value any) error {
	headers, _ := value.(*matchers.Object)
	for name, value := range texts(headers) {
		if !isToken(name) {
			return fmt.Errorf("%q cannot be the name of a header", name)
		}
		if hasControl(value) {
			return fmt.Errorf("the value of %s holds a line break or another control character; if it only ends with one, use trimspace()", name)
		}
	}
	return nil
}

func checkMultipart(value any) error {
	fields, _ := value.(*matchers.Object)
	_, err := readParts(fields)
	return err
}

func checkBasicAuth(value any) error {
	_, _, err := readBasicAuth(value)
	return err
}

// isToken is RFC 9110's rule for methods and the names of headers.
func isToken(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool {
		return r <= ' ' || r > '~' || strings.ContainsRune(`"(),/:;<=>?@[\]{}`, r)
	})
}

func hasControl(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return r < ' ' && r != '\t' || r == 0x7f })
}
