package http

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"strings"
)

// joinAddress appends a relative address to the base, whose own path and query are kept.
func joinAddress(base, address string) (*url.URL, error) {
	address = strings.TrimSpace(address)
	if hasScheme(address) {
		return parseAddress(address)
	}
	if base == "" {
		return nil, fmt.Errorf("url %q does not start with http:// or https://, and there is no base_url", address)
	}
	base, baseQuery, _ := strings.Cut(strings.TrimSpace(base), "?")
	if address != "" && address[0] != '?' {
		base, address = strings.TrimSuffix(base, "/")+"/", strings.TrimPrefix(address, "/")
	}
	joined, err := parseAddress(base + address)
	if err == nil {
		joined.RawQuery = joinQuery(escapeUnsafe(baseQuery), joined.RawQuery)
	}
	return joined, err
}

func hasScheme(address string) bool {
	scheme, _, found := strings.Cut(address, "://")
	return found && !strings.ContainsAny(scheme, "/?#")
}

func parseAddress(address string) (*url.URL, error) {
	scheme, rest, _ := strings.Cut(strings.TrimSpace(address), "://")
	if !strings.EqualFold(scheme, "http") && !strings.EqualFold(scheme, "https") {
		return nil, fmt.Errorf("%q does not start with http:// or https://", address)
	}
	path := strings.IndexAny(rest+"/", "/?#")
	parsed, err := url.Parse(scheme + "://" + rest[:path] + escapeUnsafe(rest[path:]))
	if err != nil {
		return nil, fmt.Errorf("%q is not an address: %w", address, errors.Unwrap(err))
	}
	if parsed.Hostname() == "" {
		return nil, fmt.Errorf("%q has no host", address)
	}
	return parsed, nil
}

// escapeUnsafe encodes what cannot stand in a URL. Left to net/url, a space
// would spoil the request line, or turn a saved value's %2F back into a slash.
func escapeUnsafe(text string) string {
	var escaped strings.Builder
	copied := 0
	for i := range len(text) {
		c := text[i]
		if c <= ' ' || c > '~' || strings.IndexByte("\"<>\\^`{|}", c) >= 0 || c == '%' && !startsWithHex(text[i+1:]) {
			fmt.Fprintf(&escaped, "%s%%%02X", text[copied:i], c)
			copied = i + 1
		}
	}
	return escaped.String() + text[copied:]
}

func startsWithHex(text string) bool {
	return len(text) >= 2 && strings.Trim(text[:2], "0123456789abcdefABCDEF") == ""
}

func joinQuery(first, second string) string {
	if first != "" && second != "" {
		return first + "&" + second
	}
	return first + second
}

func sameOrigin(a, b *url.URL) bool {
	return a.Scheme == b.Scheme && strings.EqualFold(a.Hostname(), b.Hostname()) && ownPort(a) == ownPort(b)
}

// ownPort is empty for the scheme's usual port.
func ownPort(address *url.URL) string {
	usual := "80"
	if address.Scheme == "https" {
		usual = "443"
	}
	if port := cmp.Or(address.Port(), usual); port != usual {
		return port
	}
	return ""
}
