package importer

import (
	"maps"
	"regexp"
	"slices"
	"sync"

	"skilltest/dsl/importer/hcltext"
	"skilltest/dsl/importer/jsondoc"
)

var placeholder = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\{\{ *([^{}"\s][^{}"\n]*?) *\}\}`)
})

// filler replaces the placeholders of one test.
type filler struct {
	values    *values
	test      *apiTest
	undefined []string
}

// isLone reports whether text is one defined placeholder and nothing else.
func (f *filler) isLone(text string) bool {
	_, lone := f.lone(text)
	return lone
}

func (f *filler) lone(text string) (value, bool) {
	if match := placeholder().FindStringSubmatch(text); match != nil && match[0] == text {
		return f.values.lookUp(match[1], f.test)
	}
	return value{}, false
}

// value converts a string of a JSON document, where a lone placeholder keeps its type.
func (f *filler) value(v *jsondoc.Value) hcltext.Expr {
	if known, lone := f.lone(v.Text); lone {
		return hcltext.Raw(known.reference).From(v)
	}
	return f.text(v)
}

// text converts a string that stays a string.
func (f *filler) text(v *jsondoc.Value) hcltext.Expr {
	if known, lone := f.lone(v.Text); lone && !known.structure {
		return hcltext.Raw(known.reference).From(v)
	}
	var texts, references []string
	end := 0
	for _, match := range placeholder().FindAllStringSubmatchIndex(v.Text, -1) {
		known, defined := f.values.lookUp(v.Text[match[2]:match[3]], f.test)
		if !defined {
			f.warn(v, v.Text[match[2]:match[3]])
			continue
		}
		if known.structure {
			known.reference = "jsonencode(" + known.reference + ")"
		}
		texts, references, end = append(texts, v.Text[end:match[0]]), append(references, known.reference), match[1]
	}
	return hcltext.Template(append(texts, v.Text[end:]), references).From(v)
}

// texts converts an object of headers or parameters.
func (f *filler) texts(object *jsondoc.Value) hcltext.Expr {
	if object.IsEmpty() {
		return hcltext.Expr{}
	}
	return hcltext.JSON(object, f.text)
}

func (f *filler) warn(at *jsondoc.Value, name string) {
	const mostToSearch = 1000
	hint := `add it to "variables", or save it in an earlier test with "saveAs"`
	if len(f.values.current) <= mostToSearch {
		hint = didYouMean(name, slices.Sorted(maps.Keys(f.values.current)), hint)
	}
	if written := "{{" + name + "}}"; !slices.Contains(f.undefined, written) {
		f.undefined = append(f.undefined, written)
		f.test.Warnf(at, hint, "%s is not defined; it is sent as written, and the case is at best pending", written)
	}
}
