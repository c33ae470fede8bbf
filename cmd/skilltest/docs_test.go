package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

// snippet is a fenced block of a page.
type snippet struct {
	language, text string
	file           string // from a first line `# path.hcl`, or `<!-- file: path -->` above the block
	notRun         bool   // `<!-- not run -->` stands above it
}

func snippetsOf(t *testing.T, page string) []snippet {
	data, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	var snippets []snippet
	fence := regexp.MustCompile("(?ms)(?:^<!-- (?:file: (\\S+)|(not run)) -->\n)?^ *```(\\w*)\n(.*?)^ *```$")
	for _, match := range fence.FindAllStringSubmatch(string(data), -1) {
		found := snippet{language: match[3], text: match[4], file: match[1], notRun: match[2] != ""}
		if named := regexp.MustCompile(`^# (\S+\.hcl)\n`).FindStringSubmatch(found.text); named != nil {
			found.file = named[1]
		}
		snippets = append(snippets, found)
	}
	return snippets
}

func docPages(t *testing.T) []string {
	pages := []string{"../../README.md"}
	for _, pattern := range []string{"../../docs/*.md", "../../examples/*/README.md"} {
		matches, _ := filepath.Glob(pattern)
		pages = append(pages, matches...)
	}
	if len(pages) < 10 {
		t.Fatalf("found only %v", pages)
	}
	return pages
}

func (s snippet) save(t *testing.T, dir string) {
	path := filepath.Join(dir, s.file)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(s.text), 0o644)); err != nil {
		t.Fatal(err)
	}
}

func runLine(t *testing.T, dir, line string) (string, int) {
	cmd := exec.Command("sh", "-c", line)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "SKILLTEST_HOME="+t.TempDir(), "PWD="+dir)
	output, _ := cmd.CombinedOutput()
	return string(output), cmd.ProcessState.ExitCode()
}

func TestDocSnippetsParse(t *testing.T) {
	for _, page := range docPages(t) {
		t.Run(strings.TrimPrefix(page, "../../"), func(t *testing.T) {
			t.Parallel()
			dir, hasSpecs := t.TempDir(), false
			for i, s := range snippetsOf(t, page) {
				if s.language == "hcl" && s.file == "" {
					s.file = fmt.Sprintf("block%d.hcl", i)
				}
				if hasSpecs = hasSpecs || s.language == "hcl"; s.file != "" {
					s.save(t, dir)
				}
				if err := s.parse(); err != nil {
					t.Errorf("%v in:\n%s", err, s.text)
				}
			}
			if hasSpecs {
				if output, code := runLine(t, dir, "skilltest validate && skilltest fmt --check --diff"); code != 0 {
					t.Error(output)
				}
			}
		})
	}
}

func (s snippet) parse() error {
	switch s.language {
	case "json":
		return json.Unmarshal([]byte(s.text), new(any))
	case "yaml":
		return errors.Join(yaml.Unmarshal([]byte(s.text), new(any)), parseCommandLines(s.text))
	case "sh":
		if output, err := exec.Command("sh", "-n", "-c", s.text).CombinedOutput(); err != nil {
			return errors.New(string(output))
		}
		return parseCommandLines(s.text)
	case "":
		return errors.New("a block without a language")
	}
	return nil
}

// parseCommandLines checks the command and flag names of each skilltest line.
func parseCommandLines(text string) error {
	lines := regexp.MustCompile(`(?m)(?:^|[\s:]|go run \./cmd/)skilltest ([a-z]+)([^|#;&\n]*)`)
	for _, match := range lines.FindAllStringSubmatch(strings.ReplaceAll(text, "\\\n", " "), -1) {
		root := newRootCommand()
		root.InitDefaultCompletionCmd()
		cmd, _, err := root.Find([]string{match[1]})
		if err != nil {
			return err
		}
		cmd.InitDefaultHelpFlag()
		for _, flag := range regexp.MustCompile(`\s--([a-z-]+)`).FindAllStringSubmatch(match[2], -1) {
			if cmd.Flags().Lookup(flag[1]) == nil {
				return fmt.Errorf("skilltest %s has no flag --%s", match[1], flag[1])
			}
		}
	}
	return nil
}

func TestDocLinksLeadSomewhere(t *testing.T) {
	for _, page := range docPages(t) {
		data, _ := os.ReadFile(page)
		for _, link := range regexp.MustCompile(`\]\(([\w./-]+)(?:#[\w-]+)?\)`).FindAllStringSubmatch(string(data), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), link[1])); err != nil {
				t.Errorf("%s links to %s, which does not exist", page, link[1])
			}
		}
	}
}

// TestTutorial follows the page: it saves the files, runs the commands, and looks for each line of the output shown.
func TestTutorial(t *testing.T) {
	t.Parallel()
	dir, output := t.TempDir(), ""
	timeless := func(text string) string { return regexp.MustCompile(`[\d.]+m?s\b`).ReplaceAllString(text, "TIME") }
	for _, s := range snippetsOf(t, "../../docs/tutorial.md") {
		switch {
		case s.file != "":
			s.save(t, dir)
		case s.language == "sh" && !s.notRun:
			var want, code int
			if _, stated, found := strings.Cut(s.text, "# exits "); found {
				want = int(stated[0] - '0')
			}
			if output, code = runLine(t, dir, s.text); code != want {
				t.Fatalf("%s exits %d:\n%s", s.text, code, output)
			}
		case s.language == "text":
			for line := range strings.Lines(timeless(s.text)) {
				if !strings.Contains(timeless(output), line) {
					t.Errorf("no line %q in:\n%s", line, output)
				}
			}
		}
	}
}
