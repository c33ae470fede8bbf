package depend

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"skilltest/dsl/skill"
)

// scan lists what a skill needs as "kind name", with "?" after what it may do without.
func scan(t testing.TB, frontmatter, body string, files ...string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "demo")
	files = append(files, "SKILL.md", "---\nname: demo\n"+frontmatter+"\n---\n"+strings.ReplaceAll(body, "´", "`"))
	for pair := range slices.Chunk(files, 2) {
		file := filepath.Join(dir, pair[0])
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, []byte(pair[1]), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	s, err := skill.Read(dir)
	if err != nil {
		t.Fatal(err)
	}
	var found []string
	for _, d := range Scan(s, nil).Dependencies {
		found = append(found, fmt.Sprint(d.Kind, " ", d.Name, map[bool]string{false: "?"}[d.Required]))
	}
	return strings.Join(found, ", ")
}

func sh(text string) string { return "´´´bash\n" + text + "\n´´´\n" }

func TestMarkdown(t *testing.T) {
	for body, want := range map[string]string{
		"调用@user_1a/github获取推荐列表。":                                    "connector @user_1a/github",
		"Needs the ´@acme/crm´ connector.":                            "connector @acme/crm",
		"Use ´@tanstack/react-query´ and ´@user_passes_test(staff)´.": "",
		"Mail bob@user_x/y, or see https://x.test/@user_x/y.":         "",
		"´´´js\nimport x from '@user_x/pkg'\n´´´":                     "",
		"不要编造，必须调用 mcp__feishu-mcp__get_doc。":                         "mcp_server feishu-mcp, mcp_tool mcp__feishu-mcp__get_doc",
		"Tools are named mcp__server__tool. Call mcp__jira__*.":       "mcp_server jira",
		"Never call mcp__db__drop.":                                   "mcp_server db?, mcp_tool mcp__db__drop?",
		"Requires the Linear MCP server.":                             "mcp_server linear",
		"Build an MCP server. Use The MCP SDK.":                       "",
		"<!-- mcp__old__tool\nreferences/old.md -->":                  "",

		sh("cd x && FOO=1 sudo -E jq . <file> | xargs rg -n"):     "program jq, program rg",
		sh("$ gh pr list\nshowing 3 of 3"):                        "program gh",
		sh("cat <<EOF\nhello world\nEOF\nrun() { ls; }\nrun"):     "",
		sh("tool --scope a|b|c"):                                  "program tool",
		sh("if command -v fd; then fd x; fi"):                     "program fd?",
		sh("command -v jq || exit 1"):                             "program jq",
		sh("curl -s (broken\ngit status"):                         "program git",
		sh("pip install x\n# or, if you prefer:\nconda create x"): "program pip?, program conda?",
		sh("go test") + sh("mvn test"):                            "program go?, program mvn?",
		"Optionally:\n" + sh("ffmpeg -i a b"):                     "program ffmpeg?",
		"Run ´mypy --strict´, then set ´retry count´.":            "program mypy",
		"´´´\nthe quick brown fox\n´´´":                           "",

		sh(`echo "$ACME_API_KEY" "$PR_NUMBER" "${ACME_URL:-x}" $HOME`): "env ACME_API_KEY, env ACME_URL?",
		sh("ACCESS_TOKEN=$(cat t)") + sh("echo $ACCESS_TOKEN"):         "",
		"需要设置环境变量 ´ACME_REGION´。":                                      "env ACME_REGION",
		"Set the ´ACME_TOKEN´ environment variable.":                   "env ACME_TOKEN",
		"请先设置环境变量 ACME_TOKEN。":                                         "env ACME_TOKEN",
		"Set ´ACME_TOKEN´ to raise the rate limit.":                    "env ACME_TOKEN?",
		"The script reads $ACME_API_KEY.":                              "env ACME_API_KEY?",
		"Requires ´acme´ to be installed. Run ´other sync´.":           "program acme, program other?",
		"Uses the github MCP server.":                                  "mcp_server github?",
		"Do not forget to call mcp__db__*.":                            "mcp_server db",
		"Name constants like MAX_SIZE.":                                "",

		"See [a](references/a.md#top) and ´scripts/b.py´.":       "file references/a.md, file scripts/b.py",
		"读取 references/格式说明.md 的内容":                              "file references/格式说明.md",
		sh(`"${CLAUDE_SKILL_DIR}/bin/x.sh" {baseDir}/lib/y.js`):  "file bin/x.sh, file lib/y.js",
		"Save it to assets/out.png, e.g. with scripts/plot.py.":  "",
		"See references/<topic>.md, [x](https://a.test/b.md).":   "",
		"Edit src/scripts/a.js and scripts/ci/deep/run.py.":      "",
		"Write links as ´[text](other.md)´, not [text](#local).": "",
	} {
		if got := scan(t, "", body); got != want {
			t.Errorf("%q:\n got %s\nwant %s", body, got, want)
		}
	}
}

func TestFrontmatter(t *testing.T) {
	for frontmatter, want := range map[string]string{
		"metadata: {openclaw: {requires: {bins: [go], env: [A_B], mcp: [c], anyBins: [d]}}}": "env A_B, mcp_server c, program d?, program go",
		"allowed-tools: Read, Bash(gh api:*), mcp__a-b__*":                                   "mcp_server a-b, program gh?",
		"requires: {bins: [go]}\nallowed-tools: [mcp__a]":                                    "mcp_server a?, program go",
		"disallowed-tools:\n  - mcp__a__b":                                                   "",
		"metadata: {requires.bins: 'go, jq', acme.requires.env: A_B}":                        "env A_B, program go, program jq",
		`metadata: {acme: '{"requires": {"bins": ["go"]}}'}`:                                 "program go",
		"connectors: ['@acme/crm']":                                                          "connector @acme/crm",
		"compatibility: Requires git and the ACME_TOKEN env var.":                            "env ACME_TOKEN, program git",
	} {
		if got := scan(t, frontmatter, ""); got != want {
			t.Errorf("%q:\n got %s\nwant %s", frontmatter, got, want)
		}
	}
}

func TestOtherFiles(t *testing.T) {
	for _, c := range []struct{ file, text, want string }{
		{"agents/openai.yaml", "dependencies:\n  tools:\n    - {type: mcp, value: figma}", "mcp_server figma"},
		{"scripts/a.sh", "X=1\nN=${N_MAX:-3}\ncurl $X $API_HOST\n[ -f x ] || wget x", "env N_MAX?, env API_HOST, program bash?, program curl, program wget?"},
		{"scripts/a.js", "const k = process.env.A_KEY\nconst p = process.env.A_PORT || 1\nprocess.env.A_OUT = 1", "env A_KEY, env A_PORT?, program node?"},
		{"scripts/a.py", "subprocess.run(\n  ['git', 'log'])\ntry:\n  subprocess.run(['rg'])", "program python3?, program git, program rg?"},
		{"scripts/a.py", "def rare():\n  subprocess.run(['odd'])\ndef main():\n  subprocess.run(['acme'])", "program python3?, program odd?, program acme"},
		{"scripts/a.js", "const { A_KEY, B_KEY = 'x' } = process.env", "env A_KEY, env B_KEY?, program node?"},
		{"scripts/unnamed.py", "os.environ['A_KEY']", "env A_KEY?, program python3?"},
		{"tests/a.py", "os.environ['A_KEY']", ""},
		{"references/a.md", "```sh\nkubectl get pods\n```\nSee [b](b.md).", "file references/b.md, program kubectl?"},
	} {
		if got := scan(t, "", "Use a.sh, a.js and a.py.", c.file, c.text); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.file, got, c.want)
		}
	}
}

func TestHandbookRequiresOnlyItsSubject(t *testing.T) {
	body := strings.Repeat("Text.\n", handbookLines)
	for _, program := range []string{"demo", "afl", "gdb", "lldb"} {
		body += "## With " + program + "\n" + sh(program+" build")
	}
	if got, want := scan(t, "", body), "program demo, program afl?, program gdb?, program lldb?"; got != want {
		t.Errorf("got %s", got)
	}
}

func FuzzScan(f *testing.F) {
	f.Add("Run ´a --b´ [x](a/b.md) @user_a/b mcp__a__b A_KEY\n" + sh("if a; then ${B:-c} | d; fi"))
	f.Fuzz(func(t *testing.T, text string) {
		scan(t, "compatibility: "+text, text+" a.sh a.py", "scripts/a.sh", text, "scripts/a.py", text)
	})
}

func TestDeepShellIsSurvived(t *testing.T) {
	for _, unit := range []string{"$(", "if ", "cd || ", "time "} {
		for _, size := range []int{maxShellSize - 1, skill.MaxFileSize / 2} {
			if got := scan(t, "", sh(strings.Repeat(unit, size/len(unit)))+sh("git log")); got != "program git" {
				t.Errorf("%q: %s", unit, got)
			}
		}
	}
}
