package skill

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

const maxFrontmatterSize = 64 << 10

var (
	topLevelKey = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^([\pL_][\pL\pN_.-]*)[ \t]*:(.*)`) })
	yamlMessage = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:yaml: )?(?:line (\d+): )?(.*)`) })
)

// split separates frontmatter from body. Only a whole, unindented line is a
// fence, so --- inside a value is text.
func (s *Skill) split(text string) {
	s.Body, s.BodyLine = text, 1
	top := strings.TrimLeft(text, " \t\n")
	opening := 1 + strings.Count(text[:len(text)-len(top)], "\n")
	first, rest, _ := strings.Cut(top, "\n")
	if !isFence(first) {
		s.report(NoFrontmatter, 1, "there is no frontmatter; start the file with a name and a description between two --- lines")
		return
	}
	offset, number := 0, opening
	for line := range strings.Lines(rest) {
		number++
		if isFence(line) {
			s.HasFrontmatter, s.RawFrontmatter, s.FrontmatterLine = true, rest[:offset], opening+1
			s.Body, s.BodyLine = rest[offset+len(line):], number+1
			break
		}
		offset += len(line)
	}
	switch {
	case !s.HasFrontmatter:
		s.report(NoFrontmatter, opening, "the frontmatter is never closed by a --- line")
	case len(top) != len(text):
		s.report(NoFrontmatter, 1, "blank space comes before the frontmatter; --- must be the first thing in the file")
	}
}

func isFence(line string) bool { return strings.TrimRight(line, " \t\n") == "---" }

// decodeFrontmatter falls back to one key at a time, so that a bad value costs only itself.
func (s *Skill) decodeFrontmatter() {
	if len(s.RawFrontmatter) > maxFrontmatterSize {
		s.report(InvalidYAML, 1, "the frontmatter is larger than the limit of %d KiB", maxFrontmatterSize>>10)
		return
	}
	values := &converter{budget: maxValues}
	err := s.decodeKeys(values, s.RawFrontmatter, s.FrontmatterLine)
	if err == nil {
		return
	}
	known := len(s.Problems)
	for _, e := range splitEntries(s.RawFrontmatter, s.FrontmatterLine) {
		if err := s.decodeKeys(values, e.key+": "+e.value, e.line); err != nil {
			s.Frontmatter[e.key], s.KeyLines[e.key] = e.plainText(), e.line
			_, cause := describe(err)
			s.report(InvalidYAML, e.line, "the value of %s is not valid YAML (%s)", e.key, cause)
		}
	}
	if len(s.Problems) == known {
		line, cause := describe(err)
		if strings.Contains(s.RawFrontmatter, ":\u00a0") {
			cause = "a colon is followed by a no-break space, not a plain one"
		}
		s.report(InvalidYAML, s.FrontmatterLine+max(line-1, 0), "the frontmatter is not valid YAML (%s)", cause)
	}
}

func (s *Skill) decodeKeys(values *converter, text string, firstLine int) error {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(text), &document); err != nil || len(document.Content) == 0 {
		return err
	}
	root := document.Content[0]
	if root.Kind != yaml.MappingNode {
		return errors.New("expected `key: value` lines")
	}
	keys, err := values.mapping(root, 0)
	if err != nil {
		return err
	}
	for key, value := range keys {
		s.Frontmatter[key], s.KeyLines[key] = value, firstLine
	}
	for i := 0; i < len(root.Content); i += 2 {
		s.KeyLines[root.Content[i].Value] = firstLine + root.Content[i].Line - 1
	}
	return nil
}

func describe(err error) (line int, cause string) {
	parts := yamlMessage().FindStringSubmatch(err.Error())
	line, _ = strconv.Atoi(parts[1]) // 0 if the message names no line
	if strings.HasPrefix(parts[2], "mapping values are not allowed") {
		return line, `a value that contains ": " needs quotes`
	}
	return line, parts[2]
}

// entry is a top-level key with the lines up to the next one.
type entry struct {
	key, value string
	line       int
}

func splitEntries(text string, number int) []entry {
	var entries []entry
	offset, start := 0, 0
	for line := range strings.Lines(text) {
		if at := topLevelKey().FindStringSubmatchIndex(line); at != nil {
			entries = append(entries, entry{key: line[:at[3]], line: number})
			start = offset + at[4]
		}
		offset += len(line)
		number++
		if len(entries) > 0 {
			entries[len(entries)-1].value = text[start:offset]
		}
	}
	return entries
}

// plainText is what the author of an invalid value most likely meant.
func (e entry) plainText() string {
	words := strings.Fields(e.value)
	if len(words) > 0 && strings.Trim(words[0], "|>+-") == "" {
		words = words[1:]
	}
	text := strings.Join(words, " ")
	if last := len(text) - 1; last > 0 && text[0] == text[last] && strings.ContainsAny(text[:1], `"'`) {
		return text[1:last]
	}
	return text
}
