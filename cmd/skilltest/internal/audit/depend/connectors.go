package depend

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"skilltest/cmd/skilltest/internal/audit/prose"
	"skilltest/dsl/importer/jsondoc"
	"skilltest/dsl/skill"
)

// Connectors is what a connectors file says is set up. A nil one lists nothing.
type Connectors struct {
	handles map[string]bool // by lower-case handle; false if it is listed as switched off
	servers map[string]bool // by serverKey
}

// ReadConnectors reads a list of handles, {"connectors": […]}, or an .mcp.json with or without its wrapper.
func ReadConnectors(file string) (*Connectors, error) {
	data, err := skill.ReadFile(file)
	if err != nil {
		return nil, fmt.Errorf("cannot read the connectors file: %w", err)
	}
	c, err := parseConnectors(skill.DecodeText(data))
	if err != nil {
		return nil, fmt.Errorf("cannot use the connectors file %s: %w", file, err)
	}
	return c, nil
}

func parseConnectors(text string) (*Connectors, error) {
	c := &Connectors{handles: map[string]bool{}, servers: map[string]bool{}}
	trimmed := strings.TrimSpace(text)
	if trimmed == "" {
		return nil, errors.New("it is empty; write [] if nothing is connected")
	}
	if trimmed[0] == '@' {
		for name := range strings.FieldsSeq(strings.ReplaceAll(text, ",", " ")) {
			c.add(name, true)
		}
		return c, nil
	}
	doc := jsondoc.Parse("", []byte(text))
	if doc.Failed() {
		return nil, fmt.Errorf("line %d: %s", doc.Problems[0].Line, doc.Problems[0].Message)
	}
	sections := doc.Fields(doc.Root, "").All("connectors", "mcpServers", "servers")
	if len(sections) == 0 {
		sections = []*jsondoc.Value{doc.Root}
	}
	for _, section := range sections {
		if !c.addAll(section) {
			return nil, errors.New(`expected a list of handles, {"connectors": […]} or an .mcp.json`)
		}
	}
	return c, nil
}

// addAll reads a list of entries, or an object of them by name, and reports whether it is either.
func (c *Connectors) addAll(section *jsondoc.Value) bool {
	for _, entry := range section.Items {
		name := cmp.Or(entry.Member("handle", "name", "id"), entry)
		switch {
		case section.Is(jsondoc.List) && name.Is(jsondoc.String):
			c.add(strings.TrimSpace(name.Text), isOn(entry))
		case section.Is(jsondoc.Object) && (entry.Is(jsondoc.Object) || entry.Is(jsondoc.Bool)):
			c.add(entry.Key, entry.Text != "false" && isOn(entry))
		case entry.Key != "$schema":
			return false
		}
	}
	return section.Is(jsondoc.List) || section.Is(jsondoc.Object)
}

func isOn(entry *jsondoc.Value) bool {
	says := func(name, word string) bool { return strings.EqualFold(entry.Member(name).Or(""), word) }
	return !says("connected", "false") && !says("enabled", "false") && !says("disabled", "true") &&
		prose.Set(" connected active enabled ok ready online 已连接 ").Has(strings.ToLower(entry.Member("status").Or("ok")))
}

// add takes a handle to provide the server of its own name too.
func (c *Connectors) add(name string, on bool) {
	if strings.HasPrefix(name, "@") {
		c.handles[strings.ToLower(name)] = on
		_, name, _ = strings.Cut(name, "/")
	}
	key := serverKey(ServerOf(name))
	c.servers[key] = c.servers[key] || on
}

// serverKey undoes what hosts do to a server's name on its way into a tool's.
func serverKey(name string) string {
	name = strings.NewReplacer("-", "_", ".", "_", " ", "_", ":", "_").Replace(strings.ToLower(name))
	return strings.TrimSuffix(strings.TrimPrefix(name, "claude_ai_"), "_mcp")
}

func (c *Connectors) lists(handle string) bool {
	if c == nil {
		return false
	}
	_, listed := c.handles[strings.ToLower(handle)]
	return listed
}

func (c *Connectors) hasServer(name string) bool {
	key := serverKey(name)
	// A plugin's server is named plugin_PLUGIN_SERVER in tools, but SERVER in the plugin's .mcp.json.
	rest, ofPlugin := strings.CutPrefix(key, "plugin_")
	for ofPlugin && !c.servers[key] {
		_, rest, ofPlugin = strings.Cut(rest, "_")
		key = rest
	}
	return key != "" && c.servers[key]
}
