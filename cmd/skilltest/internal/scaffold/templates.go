package scaffold

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"text/template"

	"skilltest/dsl/skill"
	"skilltest/matchers"
)

//go:embed templates
var builtIn embed.FS

// BuiltInTemplate returns the text of a framework's template.
func BuiltInTemplate(framework string) (string, error) {
	text, err := builtIn.ReadFile("templates/" + framework + ".tmpl")
	if err != nil {
		return "", fmt.Errorf("there are templates for %s and %s, and none for %q", Pytest, Jest, framework)
	}
	return string(text), nil
}

// loadTemplates takes each framework's template from dir, where it has one.
func loadTemplates(dir string) (map[string]*template.Template, error) {
	templates, replaced := map[string]*template.Template{}, false
	for _, framework := range []string{Pytest, Jest} {
		name := filepath.Join(dir, framework+".tmpl")
		text, err := BuiltInTemplate(framework)
		if dir != "" {
			data, readErr := os.ReadFile(name)
			if !errors.Is(readErr, fs.ErrNotExist) {
				text, err, replaced = skill.DecodeText(data), readErr, true
			}
		}
		if err != nil {
			return nil, err
		}
		functions := template.FuncMap{"quote": func(text any) string { return matchers.JSON(fmt.Sprint(text)) }}
		if templates[framework], err = template.New(name).Funcs(functions).Parse(skill.UnifyLineEnds(text)); err != nil {
			return nil, err
		}
	}
	if dir != "" && !replaced {
		return nil, fmt.Errorf("--templates: %s has neither %s.tmpl nor %s.tmpl", dir, Pytest, Jest)
	}
	return templates, nil
}
