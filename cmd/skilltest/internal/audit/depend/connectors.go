package depend

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"skilltest/cmd/skilltest/internal/audit/prose"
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
	if text = strings.TrimSpace(text); text == "" {
		return nil, errors.New("it is empty; write [] if nothing is connected")
	}
	if text[0] == '@' {
		for name := range strings.FieldsSeq(strings.ReplaceAll(text, ",", " ")) {
			c.add(name, true)
		}
		return c, nil
	}
	var document any
	if err := json.Unmarshal([]byte(text), &document); err != nil {
		return nil, fmt.Errorf("it is not JSON: %w", err)
	}
	object, _ := document.(map[string]any)
	wrapped := false
	for _, key := range []string{"connectors", "mcpServers", "servers"} {
		if section, present := object[key]; present {
			wrapped = true
			if err := c.addAll(section); err != nil {
				return nil, err
			}
		}
	}
	if wrapped {
		return c, nil
	}
	return c, c.addAll(document)
}

var errShape = errors.New(`expected a list of handles, {"connectors": […]} or an .mcp.json`)

func (c *Connectors) addAll(section any) error {
	switch section := section.(type) {
	case []any:
		for _, item := range section {
			name := nameOf(item)
			if name == "" {
				return errShape
			}
			c.add(name, isOn(item))
		}
	case map[string]any:
		for name, settings := range section {
			switch settings := settings.(type) {
			case bool:
				c.add(name, settings)
			case map[string]any:
				c.add(name, isOn(settings))
			default:
				return errShape
			}
		}
	default:
		return errShape
	}
	return nil
}

func nameOf(item any) string {
	object, _ := item.(map[string]any)
	for _, candidate := range []any{item, object["handle"], object["name"], object["id"]} {
		if name, ok := candidate.(string); ok {
			return strings.TrimSpace(name)
		}
	}
	return ""
}

func isOn(item any) bool {
	entry, _ := item.(map[string]any)
	status, given := entry["status"].(string)
	return entry["connected"] != false && entry["enabled"] != false && entry["disabled"] != true &&
		(!given || prose.Set(" connected active enabled ok ready online 已连接 ").Has(strings.ToLower(status)))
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
