package depend

import "testing"

func TestConnectorsFiles(t *testing.T) {
	for text, want := range map[string][2]State{
		`["@user_a/Notes", "git-hub"]`:         {Connected, Connected},
		"@user_a/notes\r\n@user_b/git-hub\r\n": {Connected, Connected},
		`[]`:                                   {Missing, Missing},
		`["@user_b/notes", "git"]`:             {Missing, Missing},
		`{"connectors": [{"handle": "@user_a/notes", "status": "disconnected"}, {"name": "git_hub"}]}`:   {Missing, Connected},
		`{"mcpServers": {"git-hub": {"command": "x"}}}`:                                                  {Missing, Connected},
		`{"git-hub": {"command": "x", "disabled": true}}`:                                                {Missing, Missing},
		`{"MCPServers": {"git-hub": {}}, "connectors": [{"id": "@user_a/notes", "connected": "false"}]}`: {Missing, Connected},
		``:                  {Unknown, Unknown},
		`null`:              {Unknown, Unknown},
		`[1]`:               {Unknown, Unknown},
		`{"name": "other"}`: {Unknown, Unknown},
	} {
		machine := &Machine{}
		if connectors, err := parseConnectors(text); err == nil {
			machine.Connectors = connectors
		}
		for i, d := range []Dependency{{Kind: Connector, Name: "@user_a/notes"}, {Kind: MCPTool, Name: "mcp__plugin_dev_git-hub__search"}} {
			d.Required = true
			if machine.Judge(&d); d.State != want[i] {
				t.Errorf("%s: %s is %s", text, d.Name, d.State)
			}
		}
	}
}

func FuzzConnectors(f *testing.F) {
	f.Add(`{"connectors": [{"handle": "@a/b", "enabled": []}], "mcpServers": {"c": {}}}`)
	f.Fuzz(func(t *testing.T, text string) {
		if c, err := parseConnectors(text); err == nil && c.hasServer("") {
			t.Error("a server without a name is connected")
		}
	})
}
