package dsl

import (
	"cmp"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"skilltest/dsl/skill"
)

// read loads the file's text. Line ends are made uniform, so that a heredoc means the same in every checkout.
func (f *File) read() *Diagnostic {
	text, err := readText(f.Path)
	if err != nil {
		return f.unreadable(err)
	}
	f.text = skill.UnifyLineEnds(text)
	return nil
}

func (f *File) unreadable(err error) *Diagnostic {
	return Fault(Span{File: f}, "cannot read this file: %v", err).Advise("Fix it, or leave it out with --exclude.")
}

// parse returns the file's syntax tree, or nil and its syntax errors.
func (f *File) parse() (*hclsyntax.Body, Diagnostics) {
	source := []byte(f.text)
	if fault := f.checkNesting(source); fault != nil {
		return nil, Diagnostics{fault}
	}
	parsed, problems := hclsyntax.ParseConfig(source, "", hcl.InitialPos)
	if !problems.HasErrors() {
		return parsed.Body.(*hclsyntax.Body), nil
	}
	var faults Diagnostics
	lastLine := 0
	for _, problem := range problems {
		// Further errors on one line are nearly always echoes of the first.
		if problem.Subject != nil && problem.Subject.Start.Line != lastLine {
			lastLine = problem.Subject.Start.Line
			faults.Add(f.syntaxFault(problem))
		}
	}
	return nil, faults
}

// seemsOurs reports whether some line opens a block that only a spec has. It needs no syntax tree.
func (f *File) seemsOurs() bool {
	for line := range strings.Lines(f.text) {
		if kind, _, _ := strings.Cut(strings.TrimSpace(line), " "); makesCases(kind) || kind == "shared" {
			return true
		}
	}
	return false
}

func (f *File) syntaxFault(problem *hcl.Diagnostic) *Diagnostic {
	fault := f.hclFault(problem, Span{File: f})
	line := fault.Span.Locate().Source
	switch {
	case problem.Summary == "Invalid single-argument block definition", problem.Summary == "Argument definition required":
		fault.Message = "a one-line block holds one attribute"
		fault.Hint = "Put each attribute and nested block on a line of its own, with no commas between them."
	case problem.Summary == "Attribute redefined":
		fault.Message = "repeated attribute " + quoted(fault.Span.text())
		fault.Hint = "Each attribute may be set once in a block."
	case strings.Contains(line, "<<") && problem.Summary == "Invalid expression":
		fault.Hint = "A heredoc's marker, such as <<EOT, must end its line, with not even a space after it."
	case problem.Summary == "Invalid escape sequence":
		fault.Hint = `Inside quotes a backslash is written twice, as in "\\d+".`
	case strings.ContainsAny(line, "“”‘’：，＝（）｛｝\u00a0\u3000") && strings.HasPrefix(problem.Summary, "Invalid"):
		fault.Hint = "This line has typographic or full-width punctuation or spaces. Outside strings, use the ASCII forms."
	case strings.Contains(line, "${") && strings.Contains(problem.Summary+problem.Detail, "interpolation"):
		fault.Hint = "${…} is HCL's interpolation. To pass it on to a shell or a template, write $${…}."
	case strings.Contains(line, "%{") && strings.Contains(problem.Summary, "template"):
		fault.Hint = "%{…} is HCL's template directive. To keep it as text, write %%{…}."
	}
	return fault
}

func (f *File) hclFault(problem *hcl.Diagnostic, fallback Span) *Diagnostic {
	at := fallback
	if problem.Subject != nil {
		at = f.span(*problem.Subject)
	}
	summary := cmp.Or(problem.Summary, "Invalid")
	return &Diagnostic{Span: at, Message: strings.ToLower(summary[:1]) + summary[1:], Hint: problem.Detail}
}

func quoted(name string) string { return `"` + name + `"` }
