package http

import (
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/publicsuffix"

	"skilltest/runtime"
)

// cookieKey identifies a cookie within a session.
type cookieKey struct{ host, port, domain, path, name string }

type keptCookie struct {
	from   *url.URL
	cookie *http.Cookie
}

func keepCookie(session *runtime.Session, from *url.URL, cookie http.Cookie) {
	if cookie.MaxAge > 0 { // a jar would count it from each time that it is rebuilt
		cookie.Expires, cookie.MaxAge = time.Now().Add(time.Duration(min(cookie.MaxAge, 1<<30))*time.Second), 0
	}
	if !strings.HasPrefix(cookie.Path, "/") {
		cookie.Path = path.Dir("/" + strings.TrimPrefix(from.Path, "/"))
	}
	session.Put(cookieKey{from.Hostname(), ownPort(from), cookie.Domain, cookie.Path, cookie.Name}, keptCookie{from, &cookie})
}

// keptCookies follows a browser's rules, except that another port is another site.
func keptCookies(session *runtime.Session, to *url.URL) []*http.Cookie {
	entries := session.Entries()
	if len(entries) == 0 {
		return nil
	}
	jar, _ := cookiejar.New(&cookiejar.Options{PublicSuffixList: publicsuffix.List}) // it has no way to fail
	for _, entry := range entries {
		if kept, ok := entry.Value.(keptCookie); ok && ownPort(kept.from) == ownPort(to) {
			jar.SetCookies(kept.from, []*http.Cookie{kept.cookie})
		}
	}
	return jar.Cookies(to)
}

// addCookies lets a cookie that the case writes in its own header replace the kept one.
func addCookies(header http.Header, kept []*http.Cookie) {
	if len(kept) == 0 {
		return
	}
	written := &http.Request{Header: header}
	pairs := slices.Clone(header["Cookie"])
	for _, cookie := range kept {
		if len(written.CookiesNamed(cookie.Name)) == 0 {
			pairs = append(pairs, cookie.String())
		}
	}
	header.Set("Cookie", strings.Join(pairs, "; "))
}
