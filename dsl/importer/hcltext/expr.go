package hcltext

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"skilltest/dsl/importer/jsondoc"
)

// Expr is an HCL expression and its origin. The zero value is no expression.
type Expr struct {
	text       string // a leaf's source
	opens, key string // "[" or "{" for a collection; the name of an object's member
	items      []Expr
	at         jsondoc.Position
}

// Raw is HCL source, such as a reference.
func Raw(source string) Expr { return Expr{text: source} }

// Int is a whole number.
func Int(n int) Expr { return Raw(strconv.Itoa(n)) }

// String is text that stays text.
func String(text string) Expr { return Raw(`"` + Escape(text) + `"`) }

// List is a list, or no expression if it is empty.
func List(items ...Expr) Expr { return collection("[", items) }

// Object is an object of members made with Keyed, or no expression if it is empty.
func Object(members ...Expr) Expr { return collection("{", members) }

func collection(opens string, items []Expr) Expr {
	if len(items) == 0 {
		return Expr{}
	}
	return Expr{opens: opens, items: items, at: items[0].at}
}

// Text is a value's text as a string, or no expression if the value is absent.
func Text(v *jsondoc.Value) Expr {
	if v == nil {
		return Expr{}
	}
	return String(v.Text).From(v)
}

// Texts is a list of the values' texts, without repeats.
func Texts(values []*jsondoc.Value) Expr {
	var items []Expr
	seen := map[string]bool{}
	for _, v := range values {
		if !seen[v.Text] {
			items, seen[v.Text] = append(items, Text(v)), true
		}
	}
	return List(items...)
}

// Literal is a JSON value as it is written.
func Literal(v *jsondoc.Value) Expr { return JSON(v, Text) }

// JSON is a JSON value whose strings, keys too, are converted by text.
func JSON(v *jsondoc.Value, text func(*jsondoc.Value) Expr) Expr {
	switch {
	case v == nil:
		return Expr{}
	case v.Kind == jsondoc.String:
		return text(v).From(v)
	case v.Kind != jsondoc.List && v.Kind != jsondoc.Object:
		return Raw(v.Text).From(v)
	}
	e := Expr{opens: "[", at: v.Position, items: make([]Expr, len(v.Items))}
	for i, item := range v.Items {
		e.items[i] = JSON(item, text)
		if v.Kind == jsondoc.Object {
			e.items[i] = e.items[i].keyedBy(item, text)
		}
	}
	if v.Kind == jsondoc.Object {
		e.opens = "{"
	}
	return e
}

// Prose is like Text, but keeps text of several lines readable where a heredoc can hold it exactly.
func Prose(v *jsondoc.Value) Expr {
	if v == nil || !fitsHeredoc(v.Text) {
		return Text(v)
	}
	body := strings.NewReplacer("${", "$${", "%{", "%%{").Replace(v.Text)
	if strings.HasSuffix(body, "\n") {
		return Raw("<<EOT\n" + body + "EOT").From(v)
	}
	return Raw("chomp(<<EOT\n" + body + "\nEOT\n)").From(v)
}

func fitsHeredoc(text string) bool {
	invisible := func(r rune) bool { return r != '\n' && r != '\t' && !unicode.IsGraphic(r) }
	return strings.Count(text, "\n") > 1 && !strings.ContainsFunc(text, invisible) &&
		!strings.Contains(text, "EOT") && !strings.Contains(text, "$$") && !strings.Contains(text, "%%") &&
		!strings.Contains(text, "$%") && !strings.Contains(text, "%$")
}

// From sets the origin, if the value is present.
func (e Expr) From(v *jsondoc.Value) Expr {
	if v != nil {
		e.at = v.Position
	}
	return e
}

// Keyed makes the expression a member of an object.
func (e Expr) Keyed(key string) Expr {
	e.key = key
	if !IsName(key) {
		e.key = String(key).text
	}
	return e
}

func (e Expr) keyedBy(member *jsondoc.Value, text func(*jsondoc.Value) Expr) Expr {
	key := text(&jsondoc.Value{Position: member.Position, Kind: jsondoc.String, Text: member.Key})
	if key.text == String(member.Key).text {
		return e.Keyed(member.Key)
	}
	e.key = "(" + key.text + ")"
	return e
}

// Exists reports whether there is an expression.
func (e Expr) Exists() bool { return e.text != "" || e.opens != "" }

// IsName reports whether text can stand bare as a key or after a dot.
func IsName(text string) bool {
	switch text {
	case "for", "null", "true", "false":
		return false
	}
	plain := func(r rune) bool {
		return r < unicode.MaxASCII && (r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r))
	}
	if strings.TrimFunc(text, plain) == "" {
		return text != "" && !unicode.IsDigit(rune(text[0]))
	}
	return !strings.ContainsAny(text, "-\ufeff") && hclsyntax.ValidIdentifier(text)
}

// Escape gives text as it must stand between double quotes.
func Escape(text string) string {
	var out strings.Builder
	for i, r := range text {
		switch {
		case r == '$' || r == '%':
			out.WriteString(escapeIntroducer(r, text[i+1:]))
		case strings.ContainsRune("\"\\\n\r\t", r):
			out.WriteString(strings.TrimSuffix(strconv.Quote(string(r))[1:], `"`))
		case unicode.IsGraphic(r):
			out.WriteRune(r)
		case r <= 0xffff:
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			fmt.Fprintf(&out, `\U%08x`, r)
		}
	}
	return out.String()
}

// escapeIntroducer doubles a $ or % before a brace. One that could join a doubled one is spelt by its code.
func escapeIntroducer(r rune, rest string) string {
	switch {
	case strings.HasPrefix(rest, "{"):
		return string(r) + string(r)
	case strings.IndexAny(rest, "$%") == 0:
		return fmt.Sprintf(`\u%04x`, r)
	}
	return string(r)
}

// Template is a string of texts with a reference between each two.
func Template(texts, references []string) Expr {
	var out strings.Builder
	for i, reference := range references {
		text := Escape(texts[i])
		if rest, joins := strings.CutSuffix(text, "$"); joins {
			text = rest + `\u0024`
		} else if rest, joins := strings.CutSuffix(text, "%"); joins {
			text = rest + `\u0025`
		}
		out.WriteString(text + "${" + reference + "}")
	}
	return Raw(`"` + out.String() + Escape(texts[len(references)]) + `"`)
}
