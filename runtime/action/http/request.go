package http

import (
	"cmp"
	"encoding/base64"
	"net/http"
	"net/url"
	"strings"

	"skilltest/dsl"
	"skilltest/runtime/secret"
)

// request is what an http block asks to send. Cookies are added as it is sent.
type request struct {
	method string
	url    *url.URL
	header http.Header
	body   body
	tls    tlsFiles
	// withheld names the default credentials that were left out.
	withheld []string
}

// builder makes a request from a block, and tells the masker its credentials.
type builder struct {
	request
	args   *dsl.Args
	masker *secret.Masker
	limit  int
	// elsewhere is set for a request to another origin than base_url's.
	elsewhere bool
}

func (b *builder) build() (err error) {
	base, address := b.args.String("base_url"), b.args.String("url")
	if b.url, err = joinAddress(base, address); err != nil {
		return err
	}
	if base != "" && hasScheme(address) {
		home, err := parseAddress(base)
		b.elsewhere = err != nil || !sameOrigin(home, b.url)
	}
	b.masker.Learn(address)
	b.addQuery()
	b.addHeaders()
	b.addTLS(b.args.Block("tls"))
	if err := b.addBasicAuth(); err != nil {
		return err
	}
	if err := b.addBody(); err != nil {
		return err
	}
	if b.method = strings.ToUpper(b.args.String("method")); b.method == "" {
		if b.method = http.MethodGet; b.body.given {
			b.method = http.MethodPost
		}
	}
	return nil
}

// admits notices a value, and reports whether it may go where the request goes.
func (b *builder) admits(attribute, name, value string) bool {
	b.masker.Notice(name, value)
	if b.elsewhere && b.args.Inherited(attribute, name) && mayBeCredential(b.masker, name, value) {
		b.withheld = append(b.withheld, name)
		return false
	}
	return true
}

// mayBeCredential is wider than what is masked, since sending a credential cannot be undone.
func mayBeCredential(masker *secret.Masker, name, value string) bool {
	lower := strings.ToLower(name)
	for _, part := range [...]string{"auth", "key", "session", "sig", "jwt"} {
		if strings.Contains(lower, part) {
			return true
		}
	}
	return secret.IsCredentialName(name) || masker.Contains(value)
}

func (b *builder) addQuery() {
	if b.args.Has("query") {
		b.url.RawQuery = joinQuery(b.url.RawQuery, b.encodeFields("query", b.url.Query()))
	}
}

// encodeFields keeps the written order. A default gives way to a key that is already present.
func (b *builder) encodeFields(attribute string, present url.Values) string {
	var pairs []string
	for name, value := range texts(b.args.Object(attribute)) {
		if b.admits(attribute, name, value) && (!present.Has(name) || !b.args.Inherited(attribute, name)) {
			pairs = append(pairs, url.QueryEscape(name)+"="+url.QueryEscape(value))
		}
	}
	return strings.Join(pairs, "&")
}

func (b *builder) addHeaders() {
	b.header = http.Header{}
	for name, value := range texts(b.args.Object("headers")) {
		switch canonical := http.CanonicalHeaderKey(name); {
		case canonical == "Content-Length", canonical == "Transfer-Encoding": // they follow from the body
		case canonical == "Host" && b.elsewhere && b.args.Inherited("headers", name):
		case b.admits("headers", name, value):
			b.header[canonical] = append(b.header[canonical], value)
		}
	}
}

// writes reports whether the case itself gives that header.
func (b *builder) writes(header string) bool {
	for _, name := range b.args.Object("headers").Keys() {
		if strings.EqualFold(name, header) {
			return !b.args.Inherited("headers", name)
		}
	}
	return false
}

func (b *builder) addBasicAuth() error {
	if user := b.url.User; user != nil {
		password, _ := user.Password()
		if b.url.User = nil; !b.writes("Authorization") {
			b.setBasicAuth(user.Username(), password)
		}
	}
	if !b.args.Has("basic_auth") {
		return nil
	}
	username, password, err := readBasicAuth(b.args.Value("basic_auth"))
	switch inherited := b.args.Inherited("basic_auth", "password"); {
	case inherited && b.elsewhere:
		b.withheld = append(b.withheld, "basic_auth")
	case !inherited || !b.writes("Authorization"):
		b.setBasicAuth(username, password)
	}
	return err
}

func (b *builder) setBasicAuth(username, password string) {
	value := "Basic " + base64.StdEncoding.EncodeToString([]byte(username+":"+password))
	b.masker.Add(value)
	b.masker.Add(cmp.Or(password, username)) // with no password, the name is an API key
	b.header.Set("Authorization", value)
}

func (b *builder) addTLS(block *dsl.Args) {
	b.tls = tlsFiles{ca: block.String("ca"), cert: block.String("cert"), key: block.String("key"), insecure: block.Bool("insecure")}
	if b.elsewhere && block.Inherited("cert", "") {
		b.tls.cert, b.tls.key = "", ""
		b.withheld = append(b.withheld, "the client certificate")
	}
}
