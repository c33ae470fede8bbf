package scaffold

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"strings"

	"skilltest/cmd/skilltest/internal/scaffold/symbols"
	"skilltest/dsl/skill"
	"skilltest/runtime/state"
)

// File is one module's test file.
type File struct {
	Path      string
	Framework string
	Addition  string // the text to write or append; "" if every symbol has its tests
	Added     int    // symbols
	Err       error  // why it cannot be written

	module *symbols.Module
	old    existing
}

// existing is what stands at a test file's path before the run.
type existing struct {
	record
	data  []byte
	found bool
	err   error
}

func readExisting(path, framework string) existing {
	if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return existing{}
	} else if err == nil && !info.Mode().IsRegular() {
		return existing{found: true, err: errors.New("it is not a regular file")}
	}
	data, err := os.ReadFile(path)
	if bytes.IndexByte(data, 0) >= 0 {
		err = errors.New("it is UTF-16 or not text, so nothing can be appended; save it as UTF-8")
	}
	return existing{record: readRecord(skill.DecodeText(data), framework), data: data, found: true, err: err}
}

// Source returns the path of the module under test.
func (f *File) Source() string { return f.module.Path }

// Plan works out the test file of each module that has symbols, and writes nothing.
func (p *Project) Plan() ([]*File, error) {
	templates, err := loadTemplates(p.options.Templates)
	if err != nil {
		return nil, err
	}
	var files []*File
	for i := range p.Modules {
		if module := &p.Modules[i]; len(module.Symbols) > 0 {
			files = append(files, &File{Framework: frameworkOf(module.Path), module: module})
		}
	}
	p.place(files)
	imports := newPythonImports(p.library, files)
	for _, file := range files {
		var language language = pythonLanguage{imports}
		if file.Framework == Jest {
			language = jestLanguage{}
		}
		if file.Err = file.old.err; file.Err == nil {
			if err := file.render(language, templates[file.Framework]); err != nil {
				return nil, err
			}
		}
	}
	return files, nil
}

// Write creates the file, or appends to it with the line ends that it has.
func (f *File) Write() error {
	addition := f.Addition
	if len(f.old.data) > 0 {
		gap := "\n"
		if f.Framework == Pytest {
			gap += "\n"
		}
		if !bytes.HasSuffix(f.old.data, []byte("\n")) {
			gap += "\n"
		}
		addition = gap + addition
	}
	if bytes.Contains(f.old.data, []byte("\r\n")) {
		addition = strings.ReplaceAll(addition, "\n", "\r\n")
	}
	return state.WriteText(f.Path, string(f.old.data)+addition)
}
