package matchers

import (
	"encoding/json"
	"strconv"
)

// maxIndentDepth keeps indentation from growing with the square of a value's depth.
const maxIndentDepth = 32

// JSON returns v as compact JSON, with keys in order and no HTML escaping.
func JSON(v any) string {
	var r renderer
	r.value(v, 0)
	return string(r.out)
}

// Pretty returns v as JSON indented by two spaces, with no final newline.
func Pretty(v any) string {
	r := renderer{indent: "  "}
	r.value(v, 0)
	return string(r.out)
}

// MarshalJSON lets encoding/json write an object.
func (o *Object) MarshalJSON() ([]byte, error) { return []byte(JSON(o)), nil }

// MarshalJSON lets encoding/json write a lazy value.
func (l lazy) MarshalJSON() ([]byte, error) { return []byte(JSON(l.doc.valueAt(l.start))), nil }

type renderer struct {
	out    []byte
	indent string
}

func (r *renderer) value(v any, depth int) {
	switch x := Open(v).(type) {
	case bool:
		r.out = strconv.AppendBool(r.out, x)
	case string:
		r.out = appendQuoted(r.out, x)
	case json.Number:
		r.out = append(r.out, x...)
	case []any:
		r.container('[', nil, x, depth)
	case *Object:
		r.container('{', x.keys, x.values, depth)
	default:
		r.out = append(r.out, "null"...)
	}
}

func (r *renderer) container(opener byte, keys []string, parts []any, depth int) {
	if depth == maxIndentDepth {
		defer func(was string) { r.indent = was }(r.indent)
		r.indent = ""
	}
	r.out = append(r.out, opener)
	for i, part := range parts {
		if i > 0 {
			r.out = append(r.out, ',')
		}
		r.newline(depth + 1)
		if opener == '{' {
			r.out = append(appendQuoted(r.out, keys[i]), ':')
			if r.indent != "" {
				r.out = append(r.out, ' ')
			}
		}
		r.value(part, depth+1)
	}
	if len(parts) > 0 {
		r.newline(depth)
	}
	r.out = append(r.out, closerOf(opener))
}

func (r *renderer) newline(depth int) {
	if r.indent == "" {
		return
	}
	r.out = append(r.out, '\n')
	for range depth {
		r.out = append(r.out, r.indent...)
	}
}
