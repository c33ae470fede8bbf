package result

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var errForeign = errors.New("not a skilltest result; write one with `skilltest run --report json=FILE`")

// Read decodes a stored document. What it returns holds no nil group or case,
// no repeated ID and no case outside a group.
func Read(data []byte) (*Document, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, fmt.Errorf("damaged result: %w", err)
	}
	switch start := bytes.TrimSpace(data); {
	case len(start) == 0:
		return nil, errors.New("the file is empty")
	case start[0] != '{':
		return nil, errForeign
	}
	var doc Document
	err = json.Unmarshal(data, &doc) // goes on past a field of the wrong type
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(data[:syntax.Offset], []byte("\n"))
		return nil, fmt.Errorf("damaged result: line %d: %w", line, err)
	}
	switch {
	case doc.Format > Format:
		return nil, fmt.Errorf("the result has format %d and this skilltest reads format %d; upgrade skilltest", doc.Format, Format)
	case doc.Format != Format:
		return nil, errForeign
	case doc.Error != "":
		return nil, fmt.Errorf("the file holds no results, only an error: %s", doc.Error)
	case doc.Verdict == "":
		return nil, errForeign
	case err == nil:
		err = doc.check()
	}
	if err != nil {
		return nil, fmt.Errorf("damaged result: %w", err)
	}
	return &doc, nil
}

func (d *Document) check() error {
	if !d.Verdict.known() {
		return fmt.Errorf("unknown verdict %q", d.Verdict)
	}
	if s := d.Shard; s != nil && (s.Index < 1 || s.Index > s.Total) {
		return fmt.Errorf("there is no shard %d/%d", s.Index, s.Total)
	}
	groups := make(map[string]bool, len(d.Groups))
	for i, g := range d.Groups {
		switch {
		case g == nil:
			return fmt.Errorf("group %d is null", i+1)
		case groups[g.ID]:
			return fmt.Errorf("group %q appears twice", g.ID)
		case !g.Verdict.known():
			return fmt.Errorf("group %q has the unknown verdict %q", g.ID, g.Verdict)
		}
		groups[g.ID] = true
	}
	return d.checkCases(groups)
}

func (d *Document) checkCases(groups map[string]bool) error {
	var counts Counts
	seen := make(map[string]bool, len(d.Cases))
	for i, c := range d.Cases {
		switch {
		case c == nil || c.ID == "":
			return fmt.Errorf("case %d has no id", i+1)
		case seen[c.ID]:
			return fmt.Errorf("case %q appears twice", c.ID)
		case !c.Status.known():
			return fmt.Errorf("case %q has the unknown status %q", c.ID, c.Status)
		case c.CountsAs != "" && !slices.Contains([]Status{Fail, Error, Pending, Skip}, c.CountsAs):
			return fmt.Errorf("case %q cannot count as %q", c.ID, c.CountsAs)
		case !groups[c.Group]:
			return fmt.Errorf("case %q is in the unknown group %q", c.ID, c.Group)
		}
		seen[c.ID] = true
		counts.Add(c.Status)
	}
	if counts != d.Counts {
		return errors.New("its counts do not match its cases")
	}
	return nil
}

func (v Verdict) known() bool {
	return slices.Contains([]Verdict{Green, Yellow, Red, Incomplete, Skipped}, v)
}

func (s Status) known() bool {
	return slices.Contains([]Status{Pass, Fail, Error, Skip, Pending}, s)
}
