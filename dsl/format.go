package dsl

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"

	"skilltest/dsl/skill"
)

// Formatted is a spec file and its canonical form.
type Formatted struct {
	Path, Name string
	Old, New   string
	Faults     Diagnostics
}

// Format lays out each spec that was found and spells its names in snake_case. It writes nothing.
func (g *Grammar) Format(found *Found) []*Formatted {
	files := make([]*Formatted, len(found.Specs))
	for i, path := range found.Specs {
		files[i] = &Formatted{Path: path, Name: found.display(path)}
	}
	inParallel(files, g.format)
	return files
}

func (g *Grammar) format(out *Formatted) {
	file := &File{Path: out.Path, Dir: filepath.Dir(out.Path), Name: out.Name}
	old, err := readText(out.Path)
	if err != nil {
		out.Faults.Add(file.unreadable(err))
		return
	}
	file.text = skill.UnifyLineEnds(old)
	body, faults := file.parse()
	if out.Faults = faults; body == nil {
		return
	}
	if fault := g.refuseForeign(file, body); fault != nil {
		out.Faults.Add(fault)
		return
	}
	out.Old, out.New = old, string(hclwrite.Format(respell(file, g.Root, body)))
	if out.New != "" && !strings.HasSuffix(out.New, "\n") {
		out.New += "\n"
	}
	if strings.Contains(old, "\r\n") { // the checkout's line ends are not ours to change
		out.New = strings.ReplaceAll(out.New, "\n", "\r\n")
	}
}

// respell rewrites the camelCase names that the language knows, and leaves users' own keys alone.
func respell(file *File, root *Schema, body *hclsyntax.Body) []byte {
	var names []Span
	var visit func(*Schema, *hclsyntax.Body)
	visit = func(schema *Schema, body *hclsyntax.Body) {
		for written, attribute := range body.Attributes {
			if snake := snakeCase(written); snake != written && schema.attr(snake) != nil && body.Attributes[snake] == nil {
				names = append(names, file.span(attribute.NameRange))
			}
		}
		for _, block := range body.Blocks {
			if nested := schema.block(snakeCase(block.Type)); nested != nil {
				names = append(names, file.span(block.TypeRange))
				visit(nested, block.Body)
			}
		}
	}
	visit(root, body)
	slices.SortFunc(names, func(a, b Span) int { return int(a.Start - b.Start) })
	var text bytes.Buffer
	done := int32(0)
	for _, name := range names {
		text.WriteString(file.text[done:name.Start] + snakeCase(name.text()))
		done = name.End
	}
	text.WriteString(file.text[done:])
	return text.Bytes()
}
