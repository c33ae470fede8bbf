package importer

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"skilltest/dsl/importer/hcltext"
	"skilltest/dsl/importer/jsondoc"
)

// values tracks what each {{name}} means at the test being written. The file has
// one set of variables that tests overwrite, so each save gets a name of its own.
type values struct {
	current map[string]value
	savers  map[string][]save
	taken   map[string]int // how often each HCL name was asked for
}

type value struct {
	reference string
	structure bool // a variable that is not a scalar, which goes into text as JSON
}

type save struct {
	from *jsondoc.Value
	name string // in HCL
	test *apiTest
}

func (v *values) declare(out *hcltext.Block, variables []*jsondoc.Value) {
	v.current, v.savers, v.taken = map[string]value{}, map[string][]save{}, map[string]int{}
	for _, variable := range variables {
		name := v.unique("var.", variable.Key)
		block := out.Add(variable, "variable", name).Set("default", hcltext.Literal(variable))
		switch variable.Kind {
		case jsondoc.Number:
			block.Set("type", hcltext.Raw("number"))
		case jsondoc.Bool:
			block.Set("type", hcltext.Raw("bool"))
		}
		v.current[variable.Key] = value{"var." + name, !variable.IsScalar()}
	}
}

// unique keeps the name's words, by which a secret is recognised.
func (v *values) unique(scope, written string) string {
	base := strings.Map(func(r rune) rune {
		if hcltext.IsName("_"+string(r)) && !unicode.IsMark(r) {
			return r
		}
		return '_'
	}, written)
	if !hcltext.IsName(base) {
		base = "_" + base
	}
	name := base
	for v.taken[scope+name] > 0 {
		v.taken[scope+base]++
		name = base + "_" + strconv.Itoa(v.taken[scope+base])
	}
	v.taken[scope+name]++
	return name
}

// plan names what a test will save.
func (v *values) plan(test *apiTest) []save {
	var saves []save
	for _, source := range test.Items(jsondoc.Object, "saveAs") {
		if test.Want(source, jsondoc.String) {
			saved := save{source, v.unique("saved.", source.Key), test}
			saves, v.savers[source.Key] = append(saves, saved), append(v.savers[source.Key], saved)
		}
	}
	return saves
}

// save writes a test's captures, which later tests then see.
func (v *values) save(test *apiTest) {
	var sources []hcltext.Expr
	for _, saved := range test.saves {
		path, ok := jsonPath(saved.from.Text)
		if !ok {
			test.Errorf(saved.from, "write a path such as $.data.id or .items[0].id", "%s is not a path that can be followed", jsondoc.Quote(saved.from.Text))
		}
		sources = append(sources, hcltext.String(path).From(saved.from).Keyed(saved.name))
		v.current[saved.from.Key] = value{reference: "saved." + saved.name}
	}
	test.block.SetLast("save_as", hcltext.Object(sources...))
}

func (v *values) lookUp(name string, test *apiTest) (value, bool) {
	if known, ok := v.current[name]; ok {
		return known, true
	}
	// Where order is free, the one test that saves a name can run first.
	if savers := v.savers[name]; len(savers) == 1 && savers[0].test != test && savers[0].test.suite == test.suite && !test.suite.sequential {
		return value{reference: "saved." + savers[0].name}, true
	}
	return value{}, false
}

var jqStep = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:\.([\pL\pN_-]+)|\.("(?:[^"\\]|\\.)*")|\.?\[(-?\d+|"(?:[^"\\]|\\.)*")\])`)
})

// jsonPath turns a path in jq's spelling, or one with no root, into a JSONPath.
func jsonPath(written string) (string, bool) {
	rest := strings.TrimSpace(written)
	switch {
	case rest == "" || rest[0] == '$':
		return rest, rest != ""
	case rest == ".":
		return "$", true
	case rest[0] != '.' && rest[0] != '[':
		rest = "." + rest
	}
	var path strings.Builder
	for rest != "" {
		step := jqStep().FindStringSubmatch(rest)
		switch {
		case step == nil:
			return "", false
		case step[1] == "":
			path.WriteString("[" + step[2] + step[3] + "]")
		case strings.Trim(step[1], "0123456789") == "":
			path.WriteString("[" + step[1] + "]")
		case hcltext.IsName(step[1]):
			path.WriteString("." + step[1])
		default:
			path.WriteString("['" + step[1] + "']")
		}
		rest = rest[len(step[0]):]
	}
	return "$" + path.String(), true
}
