package depend

import (
	"strings"

	"skilltest/cmd/skilltest/internal/audit/prose"
)

var (
	toolName   = prose.Pattern(`mcp__[A-Za-z0-9][\w.-]*\*?`)
	serverName = prose.Pattern("(?:`([\\w.-]+)`|\\b([A-Z][\\w-]+))\\*{0,2} ?MCP\\b|\\bthe ([a-z][\\w-]+) MCP server\\b")
	handleName = prose.Pattern(`@[A-Za-z0-9][\w.-]*/(?:\w[\w.-]*|\p{Han}+)`)
)

const (
	// standIns are what authors write where any name would do.
	standIns prose.Set = " server servername server_name server-name myserver my_server my-server your_server your-server name x xx xxx foo example scope org owner user username "
	// notServers come before "MCP" without naming a server.
	notServers prose.Set = " a add an any api appropriate build bundled configured corresponding current following relevant right same target building call configure connect create creating each every existing for http if install local new no node official " +
		"optional prefer python remote required requires run sdk start test the this typescript use uses using via when with your "
	useCues       prose.Cues = "use|uses|using|via|through|call*|connect*|使用|通过|调用|连接|" + needCues
	connectorCues prose.Cues = "connector*|连接器"
	packageCues   prose.Cues = "npm|npx|pnpm|yarn|bun|bunx|import|require(|package*|sdk|library|node_modules|依赖包|包名"
	dataLanguages prose.Set  = " json jsonc json5 yaml yml toml markdown md "
)

func (sc *scanner) mcpTools(b prose.Block, firm bool) {
	if !strings.Contains(b.Text, "mcp__") {
		return
	}
	for _, at := range toolName().FindAllStringIndex(b.Text, -1) {
		name := strings.TrimRight(b.Text[at[0]:at[1]], ".-")
		server := ServerOf(name)
		if standIns.Has(strings.ToLower(server)) || strings.HasSuffix(name, ".*") { // a pattern for a hook
			continue
		}
		// A tool's name in a block of settings is data that the skill writes, not a call.
		required := firm && !hedged(b, at[0], at[1]) && !dataLanguages.Has(b.Language)
		sc.add(MCPServer, server, b.Line, required)
		if tool := strings.TrimPrefix(name, "mcp__"+server); strings.Trim(tool, "_*") != "" {
			sc.add(MCPTool, name, b.Line, required)
			if required && sc.main && b.Line >= sc.skill.BodyLine {
				sc.Uses = append(sc.Uses, Use{Kind: MCPTool, Name: name, Line: b.Line})
			}
		}
	}
}

// ServerOf returns the server in mcp__server__tool.
func ServerOf(tool string) string {
	server, _, _ := strings.Cut(strings.TrimPrefix(tool, "mcp__"), "__")
	return strings.TrimRight(server, "_*")
}

// mcpServers finds "requires the Linear MCP server" and "通过 `feishu` MCP".
func (sc *scanner) mcpServers(b prose.Block) {
	if !strings.Contains(b.Text, "MCP") {
		return
	}
	for _, at := range serverName().FindAllStringSubmatchIndex(b.Text, -1) {
		name := strings.ToLower(b.Text[max(at[2], at[4], at[6]):max(at[3], at[5], at[7])])
		before, after := prose.Around(b.Text, at[0], at[1])
		needed := needCues.In(before+" "+b.Heading) || prose.Cues("must be|is required|required)").In(after)
		if quoted := at[2] >= 0; (sc.main || quoted) && !notServers.Has(name) && (needed || useCues.In(before)) {
			sc.add(MCPServer, name, b.Line, sc.main && needed && !hedged(b, at[0], at[1]))
		}
	}
}

func (sc *scanner) handles(b prose.Block) {
	if !strings.Contains(b.Text, "@") || !strings.Contains(b.Text, "/") {
		return
	}
	for _, at := range handleName().FindAllStringIndex(b.Text, -1) {
		name := strings.TrimRight(b.Text[at[0]:at[1]], ".-")
		inAddress := at[0] > 0 && (prose.IsWordByte(b.Text[at[0]-1]) || b.Text[at[0]-1] == '/')
		if !inAddress && sc.isHandle(name, b, at[0], at[1]) {
			sc.add(Connector, name, b.Line, !hedged(b, at[0], at[1]))
		}
	}
}

// isHandle tells a connector from an npm package, which is spelt the same way and is far more common.
func (sc *scanner) isHandle(name string, b prose.Block, start, end int) bool {
	before, after := prose.Around(b.Text, start, end)
	scope, _, _ := strings.Cut(name[1:], "/")
	switch {
	case sc.connectors.lists(name):
		return true
	case strings.HasPrefix(after, "/"), strings.HasPrefix(after, "@"), strings.HasPrefix(after, "("), standIns.Has(scope):
		return false
	case strings.HasPrefix(scope, "user_"):
		return !prose.Cues("npm|npx|pnpm|yarn|bunx|import|require(|from '|from \"").In(before)
	}
	return !b.Code && connectorCues.In(before+" "+after+" "+b.Heading+" "+b.Lead) && !packageCues.In(before+" "+after)
}
