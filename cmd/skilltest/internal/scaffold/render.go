package scaffold

import (
	"path/filepath"
	"slices"
	"strings"
	"text/template"

	"skilltest/cmd/skilltest/internal/scaffold/symbols"
)

// page is what a template is given. docs/scaffold.md lists its fields.
type page struct {
	Source  string
	Module  string
	Imports string
	Groups  []*group
}

type group struct {
	Class     string
	TestClass string
	Symbols   []subject
}

type subject struct {
	symbols.Symbol
	TestName                 string
	Setup                    string
	Happy, Boundary, Invalid string
	Raises                   string
}

// language writes the pieces of code that a template arranges.
type language interface {
	// imports gives the lines that the file still needs in order to test these symbols.
	imports(file *File, alias string, fresh []symbols.Symbol) string
	subject(symbol symbols.Symbol, alias string) subject
}

func (f *File) render(language language, layout *template.Template) error {
	fresh := slices.DeleteFunc(slices.Clone(f.module.Symbols), func(s symbols.Symbol) bool { return f.old.covered[s.QualifiedName] })
	if f.Added = len(fresh); f.Added == 0 {
		return nil
	}
	var text strings.Builder
	taken := namesIn(string(f.old.data))
	data := page{Source: relative(filepath.Dir(f.Path), f.module.Path), Module: f.old.alias}
	if data.Module == "" {
		data.Module = taken.alias(f.module.Path)
		text.WriteString(sourceComment(f.Framework, data.Source, data.Module))
	}
	data.Imports = language.imports(f, data.Module, fresh)

	groups := map[symbols.Text]*group{}
	covered := make([]string, len(fresh))
	for i, symbol := range fresh {
		if groups[symbol.Class] == nil {
			groups[symbol.Class] = newGroup(string(symbol.Class), taken)
			data.Groups = append(data.Groups, groups[symbol.Class])
		}
		subject := language.subject(symbol, data.Module)
		if subject.TestName = "test_" + symbol.Name; symbol.Class == "" {
			subject.TestName = taken.unique(subject.TestName, "_happy_path", "_boundary", "_error")
		}
		groups[symbol.Class].Symbols, covered[i] = append(groups[symbol.Class].Symbols, subject), symbol.QualifiedName
	}

	var body strings.Builder
	if err := layout.Execute(&body, data); err != nil {
		return err
	}
	f.Addition = text.String() + coveredComment(f.Framework, covered) + strings.Trim(body.String(), "\n") + "\n"
	return nil
}

func newGroup(class string, taken names) *group {
	if class == "" {
		return &group{}
	}
	return &group{Class: class, TestClass: taken.unique("Test"+strings.ReplaceAll(class, ".", ""), "")}
}
