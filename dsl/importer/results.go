package importer

import (
	"slices"
	"strconv"
	"strings"

	"skilltest/dsl/importer/jsondoc"
)

const resultsFormat = 1

// Result is what someone saw an agent do for one case. What is nil was not filled in.
type Result struct {
	jsondoc.Position
	Query     *string // what was asked, if the file says
	Triggered *bool
	Output    *string
	Tools     []string
	// Broke is why the run went wrong, and NotRun the status that says there was none. Either voids the rest.
	Broke, NotRun string
}

// ReadResults reads a results.json, by case name. Problems are added to doc.
func ReadResults(doc *jsondoc.Doc) map[string]Result {
	entries := doc.Root
	if entries.Member("results") != nil {
		file := doc.Fields(entries, "")
		if format := file.Get("format"); format.Is(jsondoc.Number) && format.Text != strconv.Itoa(resultsFormat) {
			file.Errorf(format, "update skilltest", "results of format %s cannot be read", format.Text)
		}
		entries = entries.Member("results")
	}
	results := map[string]Result{}
	if !doc.Fields(nil, "").Want(entries, jsondoc.List, jsondoc.Object) {
		return results
	}
	for i, entry := range entries.Items {
		if entries.Kind == jsondoc.Object && !entry.Is(jsondoc.Object) && entries == doc.Root && !entry.Is(jsondoc.List) {
			continue // a date, a model's name or a note beside results that are keyed by id
		}
		f := doc.Fields(entry, "result "+strconv.Itoa(i+1))
		id := Label(f.Text("id", "case_id").Or(entry.Key))
		if earlier, repeated := results[id]; id == "" {
			f.Errorf(nil, `add the "id" of its case`, "it has no id")
		} else if f.Where = "the result of case " + jsondoc.Quote(id); repeated {
			f.Errorf(nil, "keep one of them", "there is another on line %d", earlier.Line)
		}
		results[id] = readResult(f)
	}
	return results
}

func readResult(f *jsondoc.Fields) Result {
	r := Result{Position: f.Object.Position}
	if query := f.Text("query", "prompt"); query != nil {
		r.Query = &query.Text
	}
	if triggered := f.Flag("triggered", "trigger"); triggered != nil {
		r.Triggered = new(triggered.Text == "true")
	}
	if output := f.Of(jsondoc.String, "output", "response", "answer"); output != nil {
		r.Output = &output.Text
	}
	if tools := f.Get("tools", "tools_called", "tool_calls"); tools != nil {
		r.Tools = readTools(f, tools)
	}
	r.readEnding(f)
	// A grade, a measurement or a copy of what was expected changes nothing: the checks are evaluated anew.
	f.All("pass", "passed", "score", "duration", "duration_ms", "tokens", "model", "timestamp", "expect", "expected", "should_trigger")
	f.VetRest()
	return r
}

// readTools gives an empty list, never nil. By hand, the list is often one string with commas.
func readTools(f *jsondoc.Fields, tools *jsondoc.Value) []string {
	names := []string{}
	for _, tool := range tools.Each() {
		if name := tool.Member("name", "tool"); name != nil {
			tool = name
		}
		if f.Want(tool, jsondoc.String) {
			for name := range strings.FieldsFuncSeq(tool.Text, func(r rune) bool { return strings.ContainsRune(",，、", r) }) {
				names = append(names, strings.TrimSpace(name))
			}
		}
	}
	return names
}

// readEnding notices a run that broke or never was, whose "triggered": false would pass a negative case.
func (r *Result) readEnding(f *jsondoc.Fields) {
	status := f.Text("status").Or("")
	is := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return jsondoc.SameName(status, word) })
	}
	switch problem := f.Get("error"); {
	case !problem.IsEmpty() && problem.Text != "false":
		r.Broke = problem.Text
	case is("error", "errored", "timeout", "timed_out", "crashed", "出错", "超时"):
		r.Broke = status
	case is("pending", "todo", "skip", "skipped", "not_run", "待执行", "未执行", "跳过"):
		r.NotRun = status
	}
}
