package dsl

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/joho/godotenv"

	"skilltest/dsl/skill"
	"skilltest/matchers"
)

// givenValue is a variable's value from outside the specs.
type givenValue struct {
	name    string
	value   any
	untyped bool // text, to be read as the variable's type
	dotenv  bool // .env files use capitals, and hold other programs' settings too
	from    string
	span    Span
}

func (g givenValue) names(label string) bool {
	return g.name == label || g.dotenv && strings.EqualFold(g.name, label)
}

// readGiven collects --var-file and --var values, weakest first.
func (s *Spec) readGiven(files, assignments []string) {
	for _, path := range files {
		s.readVarFile(path)
	}
	for _, assignment := range assignments {
		key, text, found := strings.Cut(assignment, "=")
		if !found || key == "" {
			s.report(Fault(Span{}, "--var takes NAME=VALUE").Advise("Write --var base_url=http://localhost:8080."))
			continue
		}
		s.given = append(s.given, givenValue{name: strings.TrimSpace(key), value: text, untyped: true, from: "--var"})
	}
	for _, given := range s.given {
		s.observe(given.name, given.value, false)
	}
}

func (s *Spec) readVarFile(written string) {
	path, _ := filepath.Abs(written)
	file := &File{Path: path, Dir: filepath.Dir(path), Name: filepath.ToSlash(written)}
	text, err := readText(path)
	if err != nil {
		s.report(unreadable("--var-file "+written, path, err).Advise("A var file is HCL, JSON or .env."))
		return
	}
	file.text = skill.UnifyLineEnds(text)
	switch base := strings.ToLower(filepath.Base(path)); {
	case strings.HasSuffix(base, ".json") || strings.HasPrefix(strings.TrimSpace(text), "{"):
		s.readJSONVars(file)
	case strings.HasSuffix(base, ".hcl") || strings.HasSuffix(base, "vars"):
		s.readHCLVars(file)
	default:
		s.readDotenv(file)
	}
}

func (s *Spec) readJSONVars(file *File) {
	value, err := decodeJSON(callSite{}, file.text)
	object, isObject := value.(*matchers.Object)
	if err == nil && !isObject {
		err = Fault(Span{}, "it holds %s", typeName(value)).Advise("It must be one object of names and values.")
	}
	if err != nil {
		s.report(faultFrom(Span{}, "--var-file "+file.Name+": ", err))
	}
	for key, item := range object.All {
		s.given = append(s.given, givenValue{name: key, value: item, from: file.Name})
	}
}

func (s *Spec) readHCLVars(file *File) {
	body, faults := file.parse()
	if body == nil {
		s.report(faults...)
		return
	}
	d := decoder{spec: s, file: file}
	block := &Block{Schema: &Schema{Name: "a var file", open: true}, Span: Span{File: file}}
	d.decodeBody(block, body)
	e := s.NewEvaluator(nil)
	for _, attribute := range block.Attrs {
		value, _ := e.Static(&Scope{}, attribute)
		s.given = append(s.given, givenValue{name: attribute.Attr.Name, value: value, from: file.Name, span: attribute.Span})
	}
	s.report(append(d.faults, e.Faults...)...)
}

func (s *Spec) readDotenv(file *File) {
	// The library would expand $NAME, and so silently change a password with a dollar in it.
	const dollar = "\uE000"
	values, err := godotenv.Unmarshal(strings.ReplaceAll(file.text, "$", dollar))
	if _, unnamed := values[""]; err != nil || unnamed {
		// The library's own message quotes the file, secrets included.
		s.report(Fault(Span{}, "--var-file %s is not a .env file", file.Name).
			Advise("Each line must be NAME=VALUE, with its quotes closed. Name an HCL or JSON file *.hcl or *.json."))
		return
	}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		s.given = append(s.given, givenValue{
			name: strings.TrimPrefix(key, variablePrefix), value: strings.ReplaceAll(values[key], dollar, "$"),
			untyped: true, dotenv: true, from: file.Name,
		})
	}
}

// checkGiven refuses a value for a variable that no spec declares.
func (s *Spec) checkGiven() {
	declared := slices.Sorted(maps.Keys(s.declared))
	for _, given := range s.given {
		if slices.ContainsFunc(declared, given.names) {
			continue
		}
		nearest := matchers.Nearest(strings.ToLower(given.name), declared)
		if given.dotenv {
			if _, isSet := s.givenValue(nearest); nearest == "" || isSet {
				continue
			}
		}
		s.report(Fault(given.span, "%s sets %q, which no spec declares", given.from, given.name).
			Advise(`Declare it with variable "%s" {}.`, given.name).Suggest(given.name, declared))
	}
}
