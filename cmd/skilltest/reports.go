package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"skilltest/matchers"
	"skilltest/runtime/report"
	"skilltest/runtime/result"
	"skilltest/runtime/state"
)

const stdoutPath = "-"

// reportFlags is the repeatable --report KIND=FILE.
type reportFlags struct {
	values  []string
	targets []reportTarget // set by check
}

type reportTarget struct{ kind, path string }

func (r *reportFlags) register(cmd *cobra.Command) {
	kinds := report.Kinds()
	cmd.Flags().Var(r, "report",
		"write a report as `KIND=FILE`, with - for stdout (repeatable); kinds: "+strings.Join(kinds, ", "))
	for i := range kinds {
		kinds[i] += "="
	}
	_ = cmd.RegisterFlagCompletionFunc("report", cobra.FixedCompletions(kinds, cobra.ShellCompDirectiveNoSpace))
}

// Set, String and Type make it a flag's value.
func (r *reportFlags) Set(value string) error { r.values = append(r.values, value); return nil }
func (r *reportFlags) String() string         { return strings.Join(r.values, " ") }
func (r *reportFlags) Type() string           { return "stringArray" }

// addJSON makes --json one of the reports. Call it before check.
func (r *reportFlags) addJSON() {
	if value := "json=" + stdoutPath; !slices.Contains(r.values, value) {
		r.values = append(r.values, value)
	}
}

// check vets the reports before anything runs, and creates nothing. Inputs
// are files that the command reads and that no report may replace.
func (r *reportFlags) check(inputs ...string) error {
	r.targets = nil
	var faults []error
	for _, value := range r.values {
		target, err := parseReportTarget(value)
		if err == nil {
			err = r.checkClash(target, inputs)
		}
		if err == nil && target.path != stdoutPath {
			err = checkWritable(target.path)
		}
		if err != nil {
			faults = append(faults, fmt.Errorf("--report %s: %w", value, err))
			continue
		}
		r.targets = append(r.targets, target)
	}
	return errors.Join(faults...)
}

// usesStdout says whether a checked report takes stdout, which leaves stderr for people.
func (r *reportFlags) usesStdout() bool {
	return slices.ContainsFunc(r.targets, func(t reportTarget) bool { return t.path == stdoutPath })
}

// write writes every report that passed check, even if one of them fails.
func (r *reportFlags) write(doc *result.Document) error {
	var faults []error
	for _, target := range r.targets {
		write := func(w io.Writer) error { return report.Write(target.kind, w, doc) }
		if target.path == stdoutPath {
			faults = append(faults, write(os.Stdout))
		} else {
			faults = append(faults, state.WriteFile(target.path, write))
		}
	}
	return errors.Join(faults...)
}

// reportRefusal gives a command's reports the reason why nothing ran, so that CI shows
// that and not an earlier run. A JSON file is kept, since it may be the baseline.
func reportRefusal(cmd *cobra.Command, doc *result.Document) error {
	flag := cmd.Flags().Lookup("report")
	if flag == nil {
		return nil
	}
	reports := flag.Value.(*reportFlags)
	printed, _ := cmd.Flags().GetBool("json")
	reports.targets = slices.DeleteFunc(reports.targets, func(t reportTarget) bool { return t.kind == "json" && (printed || t.path != stdoutPath) })
	return reports.write(doc)
}

func parseReportTarget(value string) (reportTarget, error) {
	kind, path, paired := strings.Cut(value, "=")
	kind = strings.ToLower(kind)
	kinds := report.Kinds()
	known := slices.Contains(kinds, kind)
	switch {
	case known && path == "":
		return reportTarget{}, fmt.Errorf("name a file: %s=FILE, or %[1]s=- for stdout", kind)
	case !paired:
		return reportTarget{}, fmt.Errorf("expected KIND=FILE, where KIND is one of %s", strings.Join(kinds, ", "))
	case !known:
		return reportTarget{}, unknownReportKind(kind, kinds)
	case path == "/dev/stdout":
		path = stdoutPath
	case strings.HasPrefix(path, "~/"): // shells do not expand it after the =
		home, err := os.UserHomeDir()
		return reportTarget{kind, filepath.Join(home, path[2:])}, err
	}
	return reportTarget{kind, path}, nil
}

func unknownReportKind(kind string, kinds []string) error {
	nearest := map[string]string{"md": "markdown", "xml": "junit"}[kind]
	if nearest == "" {
		nearest = matchers.Nearest(kind, kinds)
	}
	if nearest == "" {
		return fmt.Errorf("unknown kind %q; the kinds are %s", kind, strings.Join(kinds, ", "))
	}
	return fmt.Errorf("unknown kind %q; did you mean %q? The kinds are %s", kind, nearest, strings.Join(kinds, ", "))
}

func (r *reportFlags) checkClash(target reportTarget, inputs []string) error {
	for _, earlier := range r.targets {
		switch {
		case earlier.path == stdoutPath && target.path == stdoutPath:
			return fmt.Errorf("the %s report already goes to stdout", earlier.kind)
		case samePlace(earlier.path, target.path):
			return fmt.Errorf("the %s report already goes to that file", earlier.kind)
		}
	}
	if slices.ContainsFunc(inputs, func(input string) bool { return samePlace(input, target.path) }) {
		return errors.New("the report would replace the file that it is made from")
	}
	if strings.EqualFold(filepath.Ext(target.path), ".hcl") || strings.EqualFold(filepath.Base(target.path), "SKILL.md") {
		return errors.New("that is the name of a spec or a skill; choose another")
	}
	return nil
}
