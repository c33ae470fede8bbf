package importer

import (
	"os"
	"path/filepath"
	"strings"

	"skilltest/dsl/importer/jsondoc"
)

// maxUnnamed bounds the files that are opened only to see whether they are trigger sets.
const maxUnnamed = 1 << 20

// Found reads a JSON file that a search came upon in .plan, tests or evals, or beside a SKILL.md,
// if it is a test file. Outside a skill, a usual name is not enough: any project may have a tests/cases.json.
func Found(path string, inSkill bool) *jsondoc.Doc {
	name, folder := strings.ToLower(filepath.Base(path)), filepath.Base(filepath.Dir(path))
	if folder == ".plan" {
		if name == "test-cases.json" {
			return jsondoc.Read(path)
		}
		return nil
	}
	usual := name == "evals.json" || name == "cases.json" && folder == "tests"
	if info, err := os.Stat(path); !usual && (!inSkill || err != nil || info.Size() > maxUnnamed) {
		return nil
	}
	doc := jsondoc.Read(path)
	first := firstOf(doc.Root, caseListNames()...)
	hasLists := doc.Root.Member("should_trigger", "should_not_trigger").Is(jsondoc.List)
	hasQueries := first.Member("query", "prompt") != nil && first.Member("should_trigger") != nil && first.Member("triggered", "trigger_rate", "pass") == nil
	var isTest bool
	switch {
	case usual:
		isTest = inSkill || hasLists || first.Member("prompt", "query", "question") != nil && (name == "evals.json" || first.Member("expect", "should_trigger") != nil)
	case doc.Root == nil:
		isTest = strings.Contains(name, "trigger") || strings.HasPrefix(name, "eval_set")
	default:
		isTest = hasLists || hasQueries && (strings.Contains(name, "trigger") || first.Member("assertions", "expectations", "expected_output") == nil)
	}
	if !isTest {
		return nil
	}
	return doc
}
