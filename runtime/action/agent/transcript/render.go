package transcript

import (
	"fmt"
	"strings"

	"github.com/tidwall/gjson"
)

const (
	briefLine   = 160  // characters of a call or its output
	briefWords  = 1500 // characters of what the user or the agent said
	briefEnds   = 20   // steps at each end
	labelFormat = "%-7s %s\n"
)

// Full renders every step with nothing cut.
func (t *Transcript) Full() string {
	var out strings.Builder
	for _, step := range t.Steps {
		switch step.Kind {
		case Prompt:
			fmt.Fprintf(&out, "[user]\n%s\n", step.Text)
		case Text:
			fmt.Fprintf(&out, "[agent]\n%s\n", step.Text)
		case Skill:
			fmt.Fprintf(&out, "[skill loaded] %s\n", step.Name)
		case Tool:
			fmt.Fprintf(&out, "[tool call] %s\n%s\n[tool %s]\n%s\n", step.Name, step.arguments("\n"), step.ending(), step.Text)
		}
	}
	return out.String()
}

// Brief renders the steps for a report. It masks before it cuts, since half a secret cannot be found.
func (t *Transcript) Brief(mask func(string) string) string {
	var out strings.Builder
	words := func(text string) string {
		return strings.ReplaceAll(cut(strings.TrimSpace(mask(text)), briefWords), "\n", "\n        ")
	}
	line := func(text string) string { return cut(strings.Join(strings.Fields(mask(text)), " "), briefLine) }
	for i, step := range t.Steps {
		if omitted := len(t.Steps) - 2*briefEnds; i >= briefEnds && i < briefEnds+omitted {
			if i == briefEnds {
				fmt.Fprintf(&out, "… %d more steps; --keep leaves them all\n", omitted)
			}
			continue
		}
		switch step.Kind {
		case Prompt:
			fmt.Fprintf(&out, labelFormat, "user", words(step.Text))
		case Text:
			fmt.Fprintf(&out, labelFormat, "agent", words(step.Text))
		case Skill:
			fmt.Fprintf(&out, labelFormat, "loaded", step.Name)
		case Tool:
			fmt.Fprintf(&out, labelFormat, "tool", step.Name+"  "+line(step.arguments(", ")))
			if step.Error || step.Text != "" && step.Name != SkillTool {
				fmt.Fprintf(&out, labelFormat, "", step.ending()+": "+line(step.Text))
			}
		}
	}
	return strings.TrimSuffix(out.String(), "\n")
}

// arguments shows a call's input without JSON's escapes, so that it can be read and quoted.
func (s Step) arguments(separator string) string {
	input := gjson.ParseBytes(s.Input)
	if !input.IsObject() {
		return input.String()
	}
	var parts []string
	for key, value := range input.ForEach {
		text := value.String()
		if value.Type == gjson.JSON {
			text = value.Get("@ugly").Raw // as it was before a recording indented it
		}
		parts = append(parts, key.Str+": "+text)
	}
	return strings.Join(parts, separator)
}

func (s Step) ending() string {
	if s.Error {
		return "error"
	}
	return "output"
}

func cut(text string, limit int) string {
	for at := range text {
		if limit--; limit < 0 {
			return text[:at] + "…"
		}
	}
	return text
}
