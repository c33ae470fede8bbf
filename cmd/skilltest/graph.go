package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
)

// graphSyntax is a graph language, as format strings whose arguments are identifiers and escaped labels.
type graphSyntax struct {
	header, footer       string
	open, close          string // a file's cluster
	node, service, join  string
	blocks, follows, use string // edges
	escape               func(rune) string
}

func graphSyntaxes() map[string]graphSyntax {
	return map[string]graphSyntax{
		"mermaid": {
			header: "flowchart LR\n", open: "  subgraph file%d[\"%s\"]\n", close: "  end\n",
			node: "    %s[\"%s\"]\n", service: "  %s[(\"%s\")]\n", join: "  %s((\" \"))\n",
			blocks: "  %s --> %s\n", follows: "  %s -.-> %s\n", use: "  %s --- %s\n",
			escape: func(r rune) string {
				if strings.ContainsRune("\"#&<>`%$\\", r) {
					return fmt.Sprintf("#%d;", r)
				}
				return string(r)
			},
		},
		"dot": {
			header: "digraph skilltest {\n  rankdir=LR;\n  node [shape=box];\n", footer: "}\n",
			open: "  subgraph cluster_%d {\n    label=\"%s\";\n", close: "  }\n",
			node: "    %s [label=\"%s\"];\n", service: "  %s [label=\"%s\", shape=cylinder];\n", join: "  %s [shape=point];\n",
			blocks: "  %s -> %s;\n", follows: "  %s -> %s [style=dashed];\n", use: "  %s -> %s [arrowhead=none, color=gray];\n",
			escape: func(r rune) string {
				switch r {
				case '"', '\\':
					return `\` + string(r)
				case '&':
					return "&amp;"
				}
				return string(r)
			},
		},
	}
}

func newGraphCommand() *cobra.Command {
	var flags listFlags
	var format string
	cmd := &cobra.Command{
		Use:     "graph [PATH...]",
		Short:   "Print the cases' dependency graph",
		Long:    "Print the cases' dependency graph. A solid arrow leads to a case that a failure blocks; a dashed one is order alone.",
		Example: "  skilltest graph\n  skilltest graph --format dot | dot -Tsvg > graph.svg",
		RunE: func(_ *cobra.Command, paths []string) error {
			syntax, known := graphSyntaxes()[strings.ToLower(format)]
			if !known {
				return fmt.Errorf("unknown --format %q; the formats are mermaid and dot", format)
			}
			listed, err := flags.list(paths)
			if err != nil {
				return err
			}
			out := bufio.NewWriter(os.Stdout)
			syntax.write(out, listed)
			return out.Flush()
		},
	}
	flags.register(cmd)
	cmd.Flags().StringVar(&format, "format", "mermaid", "mermaid or dot")
	_ = cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions([]string{"mermaid", "dot"}, cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

func (g graphSyntax) label(text string) string {
	var label strings.Builder
	for _, r := range text {
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
			r = ' '
		}
		label.WriteString(g.escape(r))
	}
	return label.String()
}

func (g graphSyntax) write(w io.Writer, listed *listing) {
	names := map[string]string{}
	name := func(id string) string {
		if names[id] == "" {
			names[id] = "n" + strconv.Itoa(len(names)+1)
		}
		return names[id]
	}
	fmt.Fprint(w, g.header)
	for i, c := range listed.Cases {
		if i == 0 || c.File != listed.Cases[i-1].File {
			fmt.Fprintf(w, g.open, i, g.label(c.File))
		}
		fmt.Fprintf(w, g.node, name(c.ID), g.label(c.Name))
		if i == len(listed.Cases)-1 || c.File != listed.Cases[i+1].File {
			fmt.Fprint(w, g.close)
		}
	}
	for _, join := range listed.Joins {
		fmt.Fprintf(w, g.join, name(join.ID))
		for _, need := range join.Needs {
			fmt.Fprintf(w, g.blocks, name(need), name(join.ID))
		}
	}
	for _, c := range listed.Cases {
		for _, service := range c.Services {
			if names[service] == "" {
				fmt.Fprintf(w, g.service, name(service), g.label(service[strings.LastIndex(service, ":service.")+1:]))
			}
			fmt.Fprintf(w, g.use, name(service), name(c.ID))
		}
		for _, need := range c.Needs {
			edge := g.blocks
			if slices.Contains(c.After, need) {
				edge = g.follows
			}
			fmt.Fprintf(w, edge, name(need), name(c.ID))
		}
	}
	fmt.Fprint(w, g.footer)
}
