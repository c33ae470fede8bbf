package matchers

import (
	"maps"
	"net/mail"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
)

// compileFormat asserts the formats that it knows, in every draft: who writes one in a test means
// it. Others, such as OpenAPI's int64, are notes, unless they look like a misspelt known one.
func compileFormat(k *keyword) check {
	name, ok := k.value.(string)
	k.needs(ok, "a string")
	valid, known := formats()[name]
	if nearest := Nearest(name, slices.Sorted(maps.Keys(formats()))); !known && nearest != "" {
		k.refuse(k.place, "unknown format "+quote(name), Suggest(name, []string{nearest}))
	}
	if valid == nil {
		return nil
	}
	return when(func(v *validation, text string, _ evaluated) {
		if !valid(text) {
			v.violates(k, text, "is not a valid "+name)
		}
	})
}

// formats has nil for names that are right and not checked.
var formats = sync.OnceValue(func() map[string]func(string) bool {
	const label = `[a-zA-Z0-9]([a-zA-Z0-9-]{0,61}[a-zA-Z0-9])?`
	hostname := regexp.MustCompile(`^` + label + `(\.` + label + `)*$`).MatchString
	uuid := regexp.MustCompile(`^(?i)[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$`).MatchString
	duration := regexp.MustCompile(`^P(\d+W|(\d+Y)?(\d+M)?(\d+D)?(T(\d+H)?(\d+M)?(\d+(\.\d+)?S)?)?)$`).MatchString
	clock := regexp.MustCompile(`^(?i)([01]\d|2[0-3]):[0-5]\d:([0-5]\d|60)(\.\d+)?(z|[+-]([01]\d|2[0-3]):[0-5]\d)$`).MatchString
	uriText := regexp.MustCompile(`^([\w.~:/?#\[\]@!$&'()*+,;=-]|%[0-9a-fA-F]{2})*$`).MatchString
	uri := func(s string) bool { return uriText(s) && isURL(s, true) }
	return map[string]func(string) bool{
		"date": isDate,
		"time": clock,
		"date-time": func(s string) bool {
			return len(s) > 11 && isDate(s[:10]) && s[10]|0x20 == 't' && clock(s[11:])
		},
		"duration":      func(s string) bool { return duration(s) && s != "P" && !strings.HasSuffix(s, "T") },
		"email":         isEmail,
		"hostname":      func(s string) bool { return len(s) <= 253 && hostname(s) },
		"ipv4":          func(s string) bool { return isAddress(s, netip.Addr.Is4) },
		"ipv6":          func(s string) bool { return isAddress(s, netip.Addr.Is6) },
		"uri":           uri,
		"url":           uri,
		"uri-reference": func(s string) bool { return uriText(s) && isURL(s, false) },
		"iri":           func(s string) bool { return isURL(s, true) },
		"iri-reference": func(s string) bool { return isURL(s, false) },
		"json-pointer":  regexp.MustCompile(`^(/([^~/]|~[01])*)*$`).MatchString,
		"uuid":          uuid, "guid": uuid, "uuid1": uuid, "uuid3": uuid, "uuid4": uuid, "uuid5": uuid, "uuid7": uuid,

		"regex": nil, "idn-email": nil, "idn-hostname": nil, "uri-template": nil, "relative-json-pointer": nil,
		"ulid": nil, "cuid": nil, "uint": nil,
	}
})

func isDate(text string) bool {
	_, err := time.Parse(time.DateOnly, text)
	return err == nil
}

func isEmail(text string) bool {
	address, err := mail.ParseAddress(text)
	return err == nil && address.Name == "" && strings.HasSuffix(text, address.Address[strings.LastIndexByte(address.Address, '@'):]) && strings.TrimSpace(text) == text
}

func isAddress(text string, ofFamily func(netip.Addr) bool) bool {
	address, err := netip.ParseAddr(text)
	return err == nil && ofFamily(address) && address.Zone() == ""
}

func isURL(text string, absolute bool) bool {
	parsed, err := url.Parse(text)
	return err == nil && (!absolute || parsed.IsAbs())
}
