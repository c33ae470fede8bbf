package verify

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"skilltest/dsl/importer/hcltext"
	"skilltest/dsl/importer/jsondoc"
)

// shape is what a contract says of a value.
type shape struct {
	from     *jsondoc.Value
	name     string   // as a field
	written  string   // the type's name, in lower case
	types    []string // JSON Schema's; none means any
	choices  []string
	optional bool
	fields   []*shape
	item     *shape
}

func readShape(v *jsondoc.Value) *shape {
	if v == nil {
		return nil
	}
	s := &shape{}
	switch v.Kind {
	case jsondoc.Object:
		s.types = []string{"object"}
		for _, member := range v.Items {
			s.fields = append(s.fields, readShape(member))
		}
	case jsondoc.List:
		if s.types = []string{"array"}; len(v.Items) > 0 {
			s.item = readShape(v.Items[0])
		}
	case jsondoc.Number:
		s.types = []string{"number"}
	case jsondoc.Bool:
		s.types = []string{"boolean"}
	case jsondoc.String:
		s = parseType(v.Text, 0)
	}
	name, optional := strings.CutSuffix(v.Key, "?")
	s.from, s.name, s.optional = v, name, s.optional || optional
	return s
}

type typePatterns struct{ mapping, remark, optional, list, name, scalarName *regexp.Regexp }

var patterns = sync.OnceValue(func() typePatterns {
	return typePatterns{
		mapping:    regexp.MustCompile(`(?i)\b(?:map|record|dict)(?:<[^<>]*>|\[[^\[\]]*\])`),
		remark:     regexp.MustCompile(`^([\w\[\]<>?|' ]*?[\w\]>?'])\s*(?:[(（，,:：]|\s[-—\p{Han}]|//).*$`),
		optional:   regexp.MustCompile(`(?i)\?$|\? |optional|nullable|可选|选填|可空|非必`),
		list:       regexp.MustCompile(`^(?:\((.+)\)\[\]|([^|]+)\[\]|\[\]([^|]+)|(?i:list|array|set)[<\[](.+)[>\]])$`),
		name:       regexp.MustCompile(`^[A-Z]\w*[a-z]\w*(<.*>?)?$`),
		scalarName: regexp.MustCompile(`(Status|State|Type|Kind|Enum|Role|Level|Code|Id|ID|Priority|Category|Time|Date|Amount|Money|Email|Url)$`),
	}
})

// parseType reads a type as plans write it: number, Pet[], List<Pet>, string?, 'a'|'b', "string (optional)".
func parseType(text string, depth int) *shape {
	optional := patterns().optional.MatchString(text)
	text = patterns().mapping.ReplaceAllString(text, "object") // its comma starts no remark
	text = strings.TrimSuffix(patterns().remark.ReplaceAllString(strings.TrimSpace(text), "$1"), "?")
	s := &shape{written: strings.ToLower(text)}
	switch list := patterns().list.FindStringSubmatch(text); {
	case depth > jsondoc.MaxDepth:
	case list != nil:
		s.types, s.item = []string{"array"}, parseType(strings.Join(list[1:], ""), depth+1)
	case strings.Contains(text, "|"):
		s = parseUnion(strings.Split(text, "|"), depth)
	default:
		s.types = typesNamed(text)
	}
	s.optional = s.optional || optional
	return s
}

func parseUnion(parts []string, depth int) *shape {
	s, open := &shape{}, false
	for _, part := range parts {
		part = strings.TrimSpace(part)
		switch member := parseType(part, depth+1); {
		case part == "undefined":
			s.optional = true
		case member.types == nil:
			s.types, s.choices = append(s.types, "string", "number"), append(s.choices, strings.Trim(part, `'"`))
		default:
			s.types, open = append(s.types, member.types...), open || part != "null"
			if member.item != nil {
				s.item = member.item
			}
		}
	}
	if open {
		s.choices = nil
	}
	return s
}

func typesNamed(name string) []string {
	lower, _, _ := strings.Cut(strings.ToLower(name), "<")
	for kind, names := range map[string]string{
		"string":  " string str text uuid email url uri enum iso8601 字符串 ",
		"integer": " integer int int32 int64 long uint short 整数 ",
		"number":  " number float float32 float64 double decimal bigdecimal 数字 数值 ",
		"boolean": " boolean bool 布尔 布尔值 ",
		"object":  " object map dict record 对象 ",
		"array":   " array list [] 数组 列表 ",
		"null":    " null ",
	} {
		if lower != "" && strings.Contains(names, " "+lower+" ") {
			return []string{kind}
		}
	}
	switch {
	case isTime(lower), patterns().name.MatchString(name) && patterns().scalarName.MatchString(name):
		return []string{"string", "number"}
	case patterns().name.MatchString(name) && lower != "any":
		return []string{"object"}
	}
	return nil
}

func isTime(written string) bool {
	return slices.Contains([]string{"date", "datetime", "date-time", "timestamp", "instant", "localdate", "localdatetime"}, written)
}

// vet refuses a misspelt type, which would allow any value.
func (s *shape) vet(f *jsondoc.Fields, at *jsondoc.Value) {
	if s == nil {
		return
	}
	at = cmp.Or(s.from, at)
	if meant := jsondoc.Nearest(s.written, []string{"string", "number", "integer", "boolean", "object", "array"}); meant != "" && s.types == nil && meant[0] == s.written[0] {
		f.Errorf(at, `did you mean "`+meant+`"?`, "the type %s is not understood", jsondoc.Quote(s.written))
	}
	for _, part := range append([]*shape{s.item}, s.fields...) {
		part.vet(f, at)
	}
}

func (s *shape) is(kind string) bool { return len(s.types) > 0 && s.types[0] == kind }

// schema gives the shape as a JSON Schema, or no expression if it allows anything.
func (s *shape) schema() hcltext.Expr {
	var members, required, properties []hcltext.Expr
	add := func(list *[]hcltext.Expr, key string, value hcltext.Expr) {
		if value.Exists() {
			*list = append(*list, value.Keyed(key))
		}
	}
	add(&members, "type", s.typeNames())
	for _, field := range s.fields {
		if add(&properties, field.name, field.schema()); !field.optional {
			required = append(required, hcltext.String(field.name))
		}
	}
	add(&members, "required", hcltext.List(required...))
	add(&members, "properties", hcltext.Object(properties...))
	if s.item != nil {
		add(&members, "items", s.item.schema())
	}
	return hcltext.Object(members...).From(s.from)
}

func (s *shape) typeNames() hcltext.Expr {
	types := slices.Clone(s.types)
	if s.optional && len(types) > 0 {
		types = append(types, "null")
	}
	slices.Sort(types)
	var names []hcltext.Expr
	for _, name := range slices.Compact(types) {
		names = append(names, hcltext.String(name))
	}
	if len(names) == 1 {
		return names[0]
	}
	return hcltext.List(names...)
}
