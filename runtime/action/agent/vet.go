package agent

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"skilltest/dsl"
	"skilltest/matchers"
	"skilltest/runtime/action/agent/host"
)

func checkHost(args *dsl.Args) error {
	kind, known := host.KindNamed(cmp.Or(args.String("kind"), args.Label))
	switch {
	case !known:
		return fmt.Errorf("it needs a kind: one of %s", strings.Join(host.KindNames(), ", "))
	case kind.Name == host.CommandKind && !args.Has("command"):
		return errors.New("a host of kind command needs a command")
	case (kind.Name == host.ResultsKind) != args.Has("file"):
		return errors.New("a host of kind results needs a file, and no other kind takes one")
	case kind.Name != host.CommandKind && args.Has("format"):
		return errors.New("format is only for a host of kind command")
	}
	return nil
}

func checkTexts(value any) error {
	texts, isList := value.([]string)
	if text, isText := value.(string); isText {
		texts = []string{text}
	}
	if isList && len(texts) == 0 || slices.ContainsFunc(texts, func(text string) bool { return strings.TrimSpace(text) == "" }) {
		return errors.New("it must not be empty")
	}
	return nil
}

// checkTools allows an empty list, which a table's row may well hold.
func checkTools(value any) error {
	names, _ := value.([]string)
	for _, name := range names {
		if _, err := path.Match(name, ""); err != nil || name == "" || strings.ContainsAny(name, " ,()") {
			return fmt.Errorf("%q is not the name of a tool; to look at a call's input, use calls in an assert", name)
		}
	}
	return nil
}

func checkCommand(value any) error {
	words, _ := value.([]string)
	return checkTexts(words[:min(1, len(words))])
}

func checkOne(value any) error {
	if names, _ := value.([]string); len(names) != 1 {
		return errors.New("it names one host; repeat --host to run on several")
	}
	return nil
}

func checkAddresses(value any) error {
	addresses, _ := value.([]string)
	for _, address := range addresses {
		if address == "" || strings.ContainsAny(address, "/ ") {
			return fmt.Errorf("%q must be a host, or host:port, with no scheme or path", address)
		}
	}
	return nil
}

func checkFiles(value any) error {
	_, err := fixturesIn(value)
	return err
}

// fixture is a file or folder to copy into the workspace or, with no source, a file to write there.
type fixture struct{ key, target, source, content string }

// inlineContent reads { content = "…" }.
func inlineContent(source any) (content string, ok bool) {
	if object, isObject := matchers.Open(source).(*matchers.Object); isObject && object.Len() == 1 {
		value, _ := object.Get("content")
		content, ok = value.(string)
	}
	return content, ok
}

func fixturesIn(value any) (fixtures []fixture, err error) {
	add := func(key string, source any) {
		text, _ := source.(string)
		target := filepath.ToSlash(cmp.Or(key, filepath.Base(text)))
		content, inline := inlineContent(source)
		if text == "" && (!inline || path.Clean(target) == ".") {
			err = fmt.Errorf(`%s is not a path, nor a named file's { content = "…" }`, matchers.JSON(source))
		} else if !filepath.IsLocal(target) {
			err = fmt.Errorf(`%q is outside the workspace; write { "NAME" = %q }`, target, text)
		}
		fixtures = append(fixtures, fixture{key, path.Clean(target), text, content})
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
