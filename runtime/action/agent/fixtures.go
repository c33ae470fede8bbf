package agent

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"skilltest/matchers"
	"skilltest/runtime/action/agent/workspace"
)

// fixture is one entry of files. One from a list has no key, and one that is written out has no source.
type fixture struct{ key, source, content string }

// inlineContent reads { content = "…" }.
func inlineContent(source any) (content string, ok bool) {
	if object, isObject := matchers.Open(source).(*matchers.Object); isObject && object.Len() == 1 {
		value, _ := object.Get("content")
		content, ok = value.(string)
	}
	return content, ok
}

func checkFiles(value any) error {
	_, err := fixturesIn(value)
	return err
}

func fixturesIn(value any) (fixtures []fixture, err error) {
	add := func(key string, source any) {
		text, _ := source.(string)
		content, inline := inlineContent(source)
		if text == "" && (!inline || path.Clean(key) == ".") {
			err = fmt.Errorf(`%s is not a path, nor a named file's { content = "…" }`, matchers.JSON(source))
		} else if key != "" && !filepath.IsLocal(key) {
			err = fmt.Errorf("%q is outside the workspace", key)
		}
		fixtures = append(fixtures, fixture{key, text, content})
	}
	switch value := matchers.Open(value).(type) {
	case nil:
	case []any:
		for _, source := range value {
			add("", source)
		}
	case *matchers.Object:
		for target, source := range value.All {
			add(target, source)
		}
	default:
		add("", value)
	}
	return fixtures, err
}

// findFixtures looks anew for each trial, since an earlier case may have written them.
func (t *trial) findFixtures() error {
	fixtures, err := fixturesIn(t.call.Args.Value("files"))
	if err != nil {
		return fmt.Errorf("files: %w", err)
	}
	var listed []string
	for _, f := range fixtures {
		target := path.Clean(filepath.ToSlash(f.key))
		if f.source == "" {
			t.fixtures = append(t.fixtures, workspace.File{Path: target, Mode: 0o644, Content: f.content})
			continue
		}
		dir := t.call.Args.DirOf("files", f.key)
		for _, source := range f.sources(dir) {
			scan, err := workspace.ScanFixture(source, dir)
			if err != nil {
				return fmt.Errorf("files: %w", err)
			}
			if f.key == "" {
				target = listedPlace(dir, source, filepath.IsAbs(f.source))
				listed = append(listed, target)
			}
			t.fixtures = append(t.fixtures, scan.Tree.Under(target)...)
		}
	}
	// A prompt that gives the whole path may well mean another file, such as its output, by the last name.
	prompts := strings.Join(t.job.Prompts, "\n")
	listed = slices.DeleteFunc(listed, func(name string) bool { return strings.Contains(prompts, name) })
	t.fixtures = t.fixtures.WithoutRepeats().WithShortcuts(listed)
	return nil
}

// sources gives the paths that the entry names. In a list it may be a pattern.
func (f fixture) sources(dir string) []string {
	source := filepath.Clean(f.source)
	if !filepath.IsAbs(source) {
		source = filepath.Join(dir, source)
	}
	if _, err := os.Lstat(source); err == nil || f.key != "" {
		return []string{source}
	}
	// Only what the spec wrote is a pattern: the checkout's own path may hold brackets.
	base, pattern := doublestar.SplitPattern(strings.TrimPrefix(filepath.ToSlash(f.source), filepath.ToSlash(dir)+"/"))
	if !filepath.IsAbs(base) {
		base = filepath.Join(dir, base)
	}
	matches, _ := doublestar.Glob(os.DirFS(base), pattern, doublestar.WithFilesOnly(), doublestar.WithNoFollow())
	if len(matches) == 0 {
		return []string{source}
	}
	slices.Sort(matches)
	return mapped(matches, func(name string) string { return filepath.Join(base, name) })
}

// listedPlace keeps the path as the spec wrote it, since a prompt will name it so, less any "../".
func listedPlace(dir, source string, isAbsolute bool) string {
	relative, err := filepath.Rel(dir, source)
	if err != nil || isAbsolute && !filepath.IsLocal(relative) {
		return filepath.Base(source)
	}
	return path.Join(".", path.Clean("/"+filepath.ToSlash(relative)))
}
