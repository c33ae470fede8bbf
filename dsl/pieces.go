package dsl

import (
	"slices"
	"strings"
	"sync/atomic"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// HCL holds a hundred times a file's size while it parses, on one core. So a
// large file is cut after closing braces, and its pieces are parsed and decoded
// side by side. A cut at a wrong place, such as in a heredoc, leaves a piece that
// does not parse, and then the file is taken whole.
const pieceBytes = 2 << 10

// filePiece is a run of whole blocks.
type filePiece struct {
	start, end int
	// rest is the remainder of a large suite, which the piece opens but does not close.
	rest    []*filePiece
	decoded Block
	faults  Diagnostics
}

// cutAfter cuts text[start:end] after closing lines, into pieces of at least pieceBytes.
func cutAfter(text, closing string, start, end int) []*filePiece {
	var pieces []*filePiece
	for start < end {
		cut := end
		if from := start + pieceBytes; from < end {
			if i := strings.Index(text[from:end], closing); i >= 0 {
				cut = from + i + len(closing)
			}
		}
		pieces, start = append(pieces, &filePiece{start: start, end: cut}), cut
	}
	return pieces
}

// cutInside cuts a piece that one large suite has made long, by the indent of the suite's last member.
func (p *filePiece) cutInside(text string) {
	body, closed := strings.CutSuffix(text[:p.end], "\n}\n")
	body, hasMembers := strings.CutSuffix(strings.TrimSpace(body), "}")
	if !closed || !hasMembers || p.end-p.start < 4*pieceBytes {
		return
	}
	indent := body[strings.LastIndexByte(body, '\n')+1:]
	if inner := cutAfter(text, "\n"+indent+"}\n", p.start, p.end-len("}\n")); len(inner) > 1 && strings.TrimSpace(indent) == "" {
		p.end, p.rest = inner[0].end, inner[1:]
	}
}

// decodePieces returns nil if the file must be taken whole.
func (s *Spec) decodePieces(file *File) (*Block, Diagnostics) {
	pieces := cutAfter(file.text, "\n}\n", 0, len(file.text))
	for _, p := range pieces {
		p.decoded.Schema = s.Grammar.Root
		p.cutInside(file.text)
	}
	if !s.decodeAll(file, pieces) {
		return nil, nil
	}
	d := decoder{spec: s, file: file}
	root := &Block{Schema: s.Grammar.Root, Span: Span{File: file}}
	for _, p := range pieces {
		if p.rest != nil && !d.continueSuite(p) {
			return nil, nil
		}
		d.absorb(root, p)
	}
	d.finishBody(root)
	return root, d.faults
}

func (s *Spec) decodeAll(file *File, pieces []*filePiece) bool {
	var failed atomic.Bool
	inParallel(pieces, func(p *filePiece) {
		source := []byte(file.text[p.start:p.end])
		if p.rest != nil {
			source = append(source, "}\n"...)
		}
		if failed.Load() || mayNestDeeply(source) {
			failed.Store(true)
			return
		}
		parsed, problems := hclsyntax.ParseConfig(source, "", hcl.Pos{Line: 1, Column: 1, Byte: p.start})
		body := parsed.Body.(*hclsyntax.Body)
		if problems.HasErrors() || p.start == 0 && s.Grammar.refuseForeign(file, body) != nil {
			failed.Store(true)
			return
		}
		d := decoder{spec: s, file: file}
		d.decodeMembers(&p.decoded, body)
		p.faults = d.faults
	})
	return !failed.Load()
}

// continueSuite decodes the rest of the suite with which a piece ends.
func (d *decoder) continueSuite(p *filePiece) bool {
	if len(p.decoded.Blocks) == 0 || len(p.faults) > 0 {
		return false
	}
	suite := p.decoded.Blocks[len(p.decoded.Blocks)-1]
	for _, inner := range p.rest {
		inner.decoded.Schema = suite.Schema
	}
	if suite.Kind() != "suite" && suite.Kind() != "shared" || !d.spec.decodeAll(d.file, p.rest) ||
		slices.ContainsFunc(p.rest, func(inner *filePiece) bool { return len(inner.decoded.Attrs) > 0 }) {
		return false
	}
	for _, inner := range p.rest {
		d.absorb(suite, inner)
	}
	d.finishBody(suite)
	return true
}

func (d *decoder) absorb(block *Block, p *filePiece) {
	block.Blocks, block.flawed = append(block.Blocks, p.decoded.Blocks...), block.flawed || p.decoded.flawed
	d.faults = append(d.faults, p.faults...)
}
