package starter

import (
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"

	"skilltest/dsl/importer"
	"skilltest/dsl/importer/hcltext"
)

const specHeader = `# A starting point. Nothing here passes until you finish it: each pending or
# todo says how. Agent cases need a host: skilltest run --host claude-code

`

// Spec returns the draft as HCL.
func (d *Draft) Spec() []byte {
	var file hcltext.Block
	addTriggers(&file, "phrases", "should", d.phrases, "todo", rewordPhrases)
	addTriggers(&file, "situations", "should", d.situations, "pending", writeRequests)
	addTriggers(&file, "near misses", "should_not", []string{sampleNearMiss}, "pending", writeNearMisses)

	task := file.Add(nil, "case", "does its job").Set("pending", hcltext.String(writeTask))
	task.Add(nil, "agent").Set("prompt", hcltext.String(d.task()))
	task.Add(nil, "expect").Set("triggered", hcltext.Raw("true")).Set("contains", list([]string{"what the answer must hold"}))

	// Pending, so never run: nothing is known of what a script does without its arguments.
	for _, command := range d.scripts {
		script := file.Add(nil, "case", importer.Label(strings.TrimPrefix(command[len(command)-1], "../"))).Set("pending", hcltext.String(writeScriptCheck))
		script.Add(nil, "exec").Set("command", list(command))
		script.Add(nil, "expect").Set("contains", list([]string{"what it must print"}))
	}
	text, _ := file.Render()
	return hclwrite.Format([]byte(specHeader + text))
}

func addTriggers(file *hcltext.Block, suite, side string, queries []string, state, why string) {
	if len(queries) > 0 {
		file.Add(nil, "suite", suite).Set("sequential", hcltext.Raw("false")).
			Add(nil, "triggers").Set(state, hcltext.String(why)).Set(side, list(queries))
	}
}

func list(texts []string) hcltext.Expr {
	items := make([]hcltext.Expr, len(texts))
	for i, text := range texts {
		items[i] = hcltext.String(text)
	}
	return hcltext.List(items...)
}
