package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"skilltest/cmd/skilltest/internal/starter"
	"skilltest/dsl/skill"
	"skilltest/runtime/report"
	"skilltest/runtime/state"
)

func newInitCommand() *cobra.Command {
	var format string
	var yes bool
	cmd := &cobra.Command{
		Use:   "init [SKILL]",
		Short: "Write a starter spec for a skill",
		Long: `Draft tests/skill.hcl from a skill's description, triggers and scripts, show it, and ask before
writing it. SKILL is a folder or a name in the hosts' skill folders. Nothing is run or overwritten,
and every case is pending until you finish it.`,
		Example: "  skilltest init skills/weekly-report\n  skilltest init weekly-report --format cases --yes",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			path, text, err := draftTests(append(args, ".")[0], format)
			if err != nil {
				return err
			}
			return offerFile(path, text, yes)
		},
	}
	cmd.Flags().StringVar(&format, "format", "hcl", "hcl, or cases for a tests/cases.json")
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "write without asking")
	return cmd
}

func draftTests(target, format string) (path string, text []byte, err error) {
	if format != "hcl" && format != "cases" {
		return "", nil, fmt.Errorf("--format must be hcl or cases, not %q", format)
	}
	dir, err := skill.Locate(target)
	if err != nil {
		return "", nil, err
	}
	s, err := skill.Read(dir)
	if err != nil {
		return "", nil, err
	}
	if !s.HasFrontmatter {
		return "", nil, fmt.Errorf("%s has no frontmatter to start from; skilltest audit says what it needs", filepath.Join(dir, filepath.Base(s.File)))
	}
	if format == "hcl" {
		return filepath.Join(dir, "tests", "skill.hcl"), starter.New(s).Spec(), nil
	}
	text, err = starter.New(s).Cases()
	return filepath.Join(dir, "tests", "cases.json"), text, err
}

func offerFile(path string, text []byte, yes bool) error {
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("%s exists, and init never overwrites", path)
	}
	sheet := report.NewSheet(os.Stdout)
	sheet.Line(0, report.Cell{Tone: report.Strong, Text: path})
	sheet.Gap()
	sheet.Text(2, string(text))
	sheet.Gap()
	if err := sheet.Flush(); err != nil {
		return err
	}
	if !yes {
		if agreed, err := confirm("\nWrite this file?"); !agreed {
			fmt.Println("Nothing was written.")
			return err
		}
	}
	if err := createFile(path, text); err != nil {
		return err
	}
	sheet.Text(0, fmt.Sprintf("Wrote %s. Its cases are pending until you finish them.", path))
	return sheet.Flush()
}

func confirm(question string) (bool, error) {
	fmt.Print(question, " [y/N] ")
	answer, err := bufio.NewReader(os.Stdin).ReadString('\n')
	if answer == "" && err != nil {
		return false, errors.New("there was no answer; pass --yes to write without asking")
	}
	return slices.Contains([]string{"y", "yes"}, strings.ToLower(strings.TrimSpace(answer))), nil
}

// createFile claims the name first, so that a file made while the user was reading is kept.
func createFile(path string, text []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	claim, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	err = errors.Join(claim.Close(), state.WriteText(path, string(text)))
	if err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}
