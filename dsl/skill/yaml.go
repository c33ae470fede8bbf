package skill

import (
	"encoding/json"
	"fmt"

	"go.yaml.in/yaml/v3"
)

// Aliases can repeat a value exponentially or contain themselves; these limits stop both.
const (
	maxValues = 50_000
	maxDepth  = 64
	// bytesPerValue charges for long text, which an alias repeats at no cost to the file.
	bytesPerValue = 16
)

// converter turns YAML nodes into JSON values.
type converter struct{ budget int }

func (c *converter) value(node *yaml.Node, depth int) (any, error) {
	if c.budget -= 1 + len(node.Value)/bytesPerValue; c.budget < 0 {
		return nil, fmt.Errorf("aliases expand to more than %d values", maxValues)
	}
	if depth > maxDepth {
		return nil, fmt.Errorf("values are nested more than %d deep", maxDepth)
	}
	switch node.Kind {
	case yaml.AliasNode:
		return c.value(node.Alias, depth+1)
	case yaml.MappingNode:
		return c.mapping(node, depth)
	case yaml.SequenceNode:
		return c.sequence(node, depth)
	}
	return scalar(node), nil
}

func (c *converter) sequence(node *yaml.Node, depth int) ([]any, error) {
	list := make([]any, len(node.Content))
	for i, item := range node.Content {
		var err error
		if list[i], err = c.value(item, depth+1); err != nil {
			return nil, err
		}
	}
	return list, nil
}

func (c *converter) mapping(node *yaml.Node, depth int) (map[string]any, error) {
	object := make(map[string]any, len(node.Content)/2)
	var merged any
	for i := 0; i+1 < len(node.Content); i += 2 {
		key := node.Content[i]
		c.budget -= len(key.Value) / bytesPerValue
		value, err := c.value(node.Content[i+1], depth+1)
		_, repeated := object[key.Value]
		switch {
		case err != nil:
			return nil, err
		case repeated:
			return nil, fmt.Errorf("line %d: the key %q is repeated", key.Line, key.Value)
		case key.Tag == "!!merge":
			merged = value
		default:
			object[key.Value] = value
		}
	}
	fill(object, merged)
	return object, nil
}

// fill applies a `<<` key: its mappings supply the keys that object lacks.
func fill(object map[string]any, merged any) {
	switch merged := merged.(type) {
	case []any:
		for _, item := range merged {
			fill(object, item)
		}
	case map[string]any:
		for key, value := range merged {
			if _, set := object[key]; !set {
				object[key] = value
			}
		}
	}
}

// scalar keeps what was written: version 1.10 stays 1.10, and a date or 0x1F stays text.
func scalar(node *yaml.Node) any {
	switch node.ShortTag() {
	case "!!null":
		return nil
	case "!!bool":
		var truth bool
		if node.Decode(&truth) == nil {
			return truth
		}
	case "!!int", "!!float":
		if _, err := json.Marshal(json.Number(node.Value)); err == nil && node.Value != "" {
			return json.Number(node.Value)
		}
	}
	return node.Value
}
