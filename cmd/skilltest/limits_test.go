package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// doubling writes locals in which each doubles the one before, by a format with two verbs.
func doubling(format string) string {
	var text strings.Builder
	text.WriteString("locals {\nv0 = \"0123456789\"\n")
	for i := range 60 {
		earlier := fmt.Sprintf("local.v%d", i)
		fmt.Fprintf(&text, "v%d = "+format+"\n", i+1, earlier, earlier)
	}
	return text.String() + "}\ncase \"a\" {\nexec { command = [\"echo\", jsonencode(local.v60)] }\n}\n"
}

// nestedUses writes shared suites in which each uses the next so many times.
func nestedUses(depth, times int) string {
	var text strings.Builder
	for i := range depth {
		fmt.Fprintf(&text, "shared \"s%d\" {\nuse \"s%d\" { for_each = range(%d) }\n}\n", i, i+1, times)
	}
	return text.String() + fmt.Sprintf("shared \"s%d\" {\ncase \"a\" { pending = \"x\" }\n}\nuse \"s0\" {}\n", depth)
}

func TestSpecLimits(t *testing.T) {
	local := func(value string) string { return "locals {\na = " + value + "\n}\n" }
	const deep = 3000
	runScripts(t, "limits", func(env *testscript.Env) error {
		for name, text := range map[string]string{
			"brackets.hcl":  local(strings.Repeat("[", deep) + strings.Repeat("]", deep)),
			"disguised.hcl": local(strings.Repeat(`["]",`, deep/3) + strings.Repeat("]", deep/3)),
			"not.hcl":       local(strings.Repeat("!", deep) + "true"),
			"choices.hcl":   local("(" + strings.Repeat("true ? 1 :\n", deep/3) + "1)"),
			"templates.hcl": local(strings.Repeat(`"${`, deep/3) + "1" + strings.Repeat(`}"`, deep/3)),
			"in-string.hcl": local(`"`+strings.Repeat("(-", 1000)+`"`) + "# " + strings.Repeat("-", 1000),
			"large.hcl":     strings.Repeat("#"+strings.Repeat(" ", 1022)+"\n", 65<<10),
			"strings.hcl":   doubling(`"${%s}${%s}"`),
			"joined.hcl":    doubling(`join("", [%s, %s])`),
			"lists.hcl":     doubling(`[%s, %s]`),
			"depth.hcl":     nestedUses(40, 1),
			"fan.hcl":       nestedUses(12, 10),
			"gbk.hcl":       "# \xd6\xd0\xce\xc4\n",
		} {
			if err := os.WriteFile(filepath.Join(env.WorkDir, name), []byte(text), 0o600); err != nil {
				return err
			}
		}
		return nil
	}, nil)
}
