package depend

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"skilltest/cmd/skilltest/internal/audit/prose"
)

// frontmatter reads what the author declared, at the top, under metadata, or under metadata.VENDOR.
func (sc *scanner) frontmatter() {
	s := sc.skill
	sc.declarations(s.Frontmatter, "")
	metadata := mapping(s.Frontmatter["metadata"])
	sc.declarations(metadata, "metadata")
	for _, vendor := range slices.Sorted(maps.Keys(metadata)) {
		sc.declarations(mapping(metadata[vendor]), "metadata")
	}
	for _, tool := range AllowedTools(s) {
		if command, ok := tool.Command(); ok {
			program, _, _ := strings.Cut(command, " ")
			if program, _, _ = strings.Cut(program, ":"); isProgram(program) {
				sc.add(Program, program, sc.lineOf("allowed-tools", program), false)
			}
		}
	}
	line := prose.Block{}
	for line.Line, line.Text = range (prose.Block{Text: s.RawFrontmatter, Line: s.FrontmatterLine}).Lines() {
		// allowed-tools only permits, which counts as a need unless the skill lists its needs apart.
		if !sc.within("disallowed-tools", line.Line) && strings.Contains(line.Text, "mcp__") {
			sc.mcpTools(line, len(sc.declared) == 0 || !sc.within("allowed-tools", line.Line))
		}
		sc.handles(line)
	}
	compatibility := prose.Block{Text: s.Text("compatibility"), Line: s.KeyLines["compatibility"]}
	sc.proseVariables(compatibility)
	sc.mcpServers(compatibility)
	sc.namedPrograms(compatibility)
}

// mapping also reads JSON in a string, as the specification lets metadata hold only strings.
func mapping(value any) map[string]any {
	object, _ := value.(map[string]any)
	if text, isText := value.(string); isText && strings.HasPrefix(text, "{") {
		_ = json.Unmarshal([]byte(text), &object) // other text declares nothing
	}
	return object
}

func (sc *scanner) within(key string, line int) bool {
	start, present := sc.skill.KeyLines[key]
	if !present || line < start {
		return false
	}
	return !slices.ContainsFunc(slices.Collect(maps.Values(sc.skill.KeyLines)), func(other int) bool { return other > start && other <= line })
}

// declarations reads one mapping, which stands under the top-level key under.
func (sc *scanner) declarations(section map[string]any, under string) {
	for _, key := range []string{"requires", "dependencies"} {
		needs := mapping(section[key])
		for _, field := range slices.Sorted(maps.Keys(needs)) {
			sc.declare(field, needs[field], cmp.Or(under, key))
		}
	}
	for _, key := range slices.Sorted(maps.Keys(section)) {
		if _, field, dotted := strings.Cut(key, "requires."); dotted {
			sc.declare(field, section[key], cmp.Or(under, key))
		}
	}
	for _, key := range []string{"connectors", "mcp", "mcp-server", "mcp-servers", "mcp_servers", "mcpServers"} {
		sc.declare(key, section[key], cmp.Or(under, key))
	}
}

func (sc *scanner) declare(field string, value any, key string) {
	for _, name := range names(value) {
		kind := Program
		switch {
		case prose.Set(" bins anyBins commands ").Has(field):
		case field == "env":
			kind = Variable
		case field != "connectors" && !strings.HasPrefix(field, "mcp"), strings.HasPrefix(name, "mcp__"):
			continue // a tool's name is found in the text, as anywhere else
		case strings.HasPrefix(name, "@"):
			kind = Connector
		default:
			kind = MCPServer
		}
		sc.declared[identity{kind, name}] = field != "anyBins"
		sc.excused[identity{kind, name}] = field == "anyBins"
		sc.add(kind, name, sc.lineOf(key, name), field != "anyBins")
	}
}

// names reads a list of names or of {name}, or one string of them.
func names(value any) []string {
	var all []string
	switch value := value.(type) {
	case string:
		for name := range strings.SplitSeq(value, ",") {
			if name = strings.TrimSpace(name); name != "" && !strings.Contains(name, " ") && !prose.Set(" none n/a ").Has(name) {
				all = append(all, name)
			}
		}
	case []any:
		for _, item := range value {
			all = append(all, names(item)...)
		}
	case map[string]any:
		if value["optional"] != true && value["required"] != false {
			return names(value["name"])
		}
	}
	return all
}

// lineOf is the first line at or after a top-level key on which word stands.
func (sc *scanner) lineOf(key, word string) int {
	start := sc.skill.KeyLines[key]
	for number, line := range (prose.Block{Text: sc.skill.RawFrontmatter, Line: sc.skill.FrontmatterLine}).Lines() {
		if number >= start && prose.HasWord(line, word) {
			return number
		}
	}
	return start
}

// openAIManifest reads the MCP servers that agents/openai.yaml lists for Codex.
func (sc *scanner) openAIManifest(text string) {
	var manifest struct {
		Dependencies struct {
			Tools []struct {
				Type  string
				Value yaml.Node
			}
		}
	}
	if err := yaml.Unmarshal([]byte(text), &manifest); err != nil {
		sc.Skipped = append(sc.Skipped, fmt.Errorf("%s: %w", sc.file, err))
	}
	for _, tool := range manifest.Dependencies.Tools {
		if tool.Type == "mcp" && tool.Value.Value != "" {
			sc.add(MCPServer, tool.Value.Value, tool.Value.Line, true)
		}
	}
}
