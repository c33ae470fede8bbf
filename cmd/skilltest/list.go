package main

import (
	"os"
	"strings"

	"github.com/spf13/cobra"

	"skilltest/runtime"
	"skilltest/runtime/plan"
	"skilltest/runtime/report"
	"skilltest/runtime/result"
)

// listing is what list and graph show: the selected cases, masked, with nothing run.
type listing struct {
	Format int           `json:"format"`
	Cases  []listedCase  `json:"cases"`
	Joins  []result.Join `json:"joins,omitempty"`
}

type listedCase struct {
	ID          string   `json:"id"`
	Name        string   `json:"name"`
	Group       string   `json:"group"`
	File        string   `json:"file"`
	Line        int      `json:"line"`
	Action      string   `json:"action,omitempty"`
	Tags        []string `json:"tags,omitempty"`
	Description string   `json:"description,omitempty"`
	Needs       []string `json:"needs,omitempty"`
	Services    []string `json:"services,omitempty"`
	// After is the part of Needs that only comes first, and blocks nothing.
	After []string `json:"after,omitempty"`
}

type listFlags struct {
	specs     specFlags
	selection selectionFlags
}

func (f *listFlags) register(cmd *cobra.Command) {
	f.specs.register(cmd)
	f.selection.register(cmd)
}

func (f *listFlags) list(paths []string) (*listing, error) {
	tools := newToolkit()
	compiled, err := f.specs.load(tools, paths)
	if err != nil {
		return nil, err
	}
	subset, err := f.selection.choose(tools, compiled, paths, nil)
	if err != nil {
		return nil, err
	}
	f.specs.imports.warn(tools)
	listed, outline := &listing{Format: result.Format, Cases: make([]listedCase, len(subset.Cases))}, subset.Outline()
	for i, node := range subset.Cases {
		listed.Cases[i] = listCase(node, outline)
	}
	for _, node := range outline.Joins {
		join := result.Join{ID: node.OutlineID()}
		for _, link := range outline.Links(node) {
			join.Needs = append(join.Needs, link.To.OutlineID())
		}
		listed.Joins = append(listed.Joins, join)
	}
	tools.masker.Scrub(listed, identities(compiled, nil)...)
	return listed, nil
}

func listCase(node *plan.Node, outline *plan.Outline) listedCase {
	c := listedCase{
		ID: node.ID, Name: node.Name(), Group: node.Unit.Group.ID, File: node.Unit.ID, Line: runtime.Position(node.Span()).Line,
		Action: node.Action(), Tags: node.Settings.Tags, Description: node.Settings.Description,
	}
	for _, link := range outline.Links(node) {
		if c.Needs = append(c.Needs, link.To.OutlineID()); link.Kind != plan.Blocks {
			c.After = append(c.After, link.To.OutlineID())
		}
	}
	for _, service := range node.Services {
		c.Services = append(c.Services, service.Span.File.ID+":service."+service.Label)
	}
	return c
}

func newListCommand() *cobra.Command {
	var flags listFlags
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "list [PATH...]",
		Short: "List the cases that run would run",
		RunE: func(_ *cobra.Command, paths []string) error {
			listed, err := flags.list(paths)
			if err != nil {
				return err
			}
			if asJSON {
				return report.WriteValue(os.Stdout, listed)
			}
			rows := make([][]report.Cell, len(listed.Cases))
			for i, c := range listed.Cases {
				rows[i] = []report.Cell{{Text: c.ID}, {Tone: report.Faint, Text: strings.Join(c.Tags, ", ")}}
			}
			sheet := report.NewSheet(os.Stdout)
			sheet.Table(0, rows)
			return sheet.Flush()
		},
	}
	flags.register(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON document")
	return cmd
}
