// Package skill reads a SKILL.md as leniently as agent hosts do.
package skill

// Skill is a folder with a SKILL.md.
type Skill struct {
	Name        string // from the frontmatter, else the folder's
	Dir         string // absolute
	Description string
	Frontmatter map[string]any // JSON values: nil, bool, string, json.Number, []any, map[string]any
	Body        string
}
