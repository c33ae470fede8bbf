package agent

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"skilltest/dsl"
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
