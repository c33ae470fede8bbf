package verify

import (
	"path/filepath"
	"strconv"
	"strings"

	"skilltest/dsl/importer"
	"skilltest/dsl/importer/jsondoc"
)

// task is a finished backend task of features.json.
type task struct {
	*jsondoc.Fields
	id, description string
	app, dir        string
	criteria        []*criterion
	contracts       []*contract
	samples         []*jsondoc.Value
}

// criterion is an acceptance criterion, named TASK.N.
type criterion struct {
	name string
	text *jsondoc.Value
	task *task
}

// taskList is what features.json holds.
type taskList struct {
	tasks         []*task
	leftOut       []string        // the other tasks, each with why
	knownCriteria map[string]bool // of all tasks
}

// readTasks reads features.json. Only the finished backend tasks must be well formed.
func readTasks(doc *jsondoc.Doc) taskList {
	list, read := doc.Root, taskList{knownCriteria: map[string]bool{}}
	if wrapped := list.Member("features", "tasks"); wrapped != nil {
		list = wrapped
	}
	if !doc.Fields(nil, "the tasks").Want(list, jsondoc.List) {
		return read
	}
	taken := map[string]bool{}
	for i, id := range taskIDs(list.Items) {
		f := doc.Fields(list.Items[i], "task "+jsondoc.Quote(id))
		for n := range f.Object.Member("acceptance", "acceptanceCriteria").Each() {
			read.knownCriteria[criterionName(id, n)] = true
		}
		if why := whyLeftOut(f); why != "" {
			read.leftOut = append(read.leftOut, id+" ("+why+")")
			continue
		}
		if taken[id] {
			f.Errorf(f.Get("id"), "give each its own id", "another task has the same id")
		}
		read.tasks, taken[id] = append(read.tasks, readTask(doc, f, id)), true
	}
	return read
}

// whyLeftOut is "" for a finished backend task. A slip of the keyboard must not leave one unverified.
func whyLeftOut(f *jsondoc.Fields) string {
	if f.Object.Member("passes") == nil {
		refuseMisspelt(f, "passes")
	}
	if f.Flag("passes").Or("false") == "false" {
		return "not finished"
	}
	domain := f.Text("domain")
	name := strings.TrimSpace(domain.Or("backend"))
	if jsondoc.SameName(name, "backend") || name == "后端" {
		return ""
	}
	if jsondoc.Nearest(name, []string{"backend"}) != "" {
		f.Errorf(domain, `did you mean "backend"?`, "the domain %s is not understood", jsondoc.Quote(name))
	}
	return "domain " + name
}

// refuseMisspelt vets these names alone, as a plan holds much else.
func refuseMisspelt(f *jsondoc.Fields, names ...string) {
	for _, member := range f.Object.Items {
		if meant := jsondoc.Nearest(member.Key, names); meant != "" && !jsondoc.SameName(member.Key, meant) {
			f.Errorf(member, `did you mean "`+meant+`"?`, "%s is not understood", jsondoc.Quote(member.Key))
		}
	}
}

// taskIDs names the tasks. Apps may number theirs separately, and then the plan's own spelling is APP:ID.
func taskIDs(items []*jsondoc.Value) []string {
	ids, uses := make([]string, len(items)), map[string]int{}
	for i, item := range items {
		if ids[i] = strconv.Itoa(i + 1); item.Member("id").IsScalar() && !item.Member("id").IsEmpty() {
			ids[i] = item.Member("id").Text
		}
		uses[ids[i]]++
	}
	for i, item := range items {
		if app := item.Member("app"); uses[ids[i]] > 1 && app.IsScalar() {
			ids[i] = app.Text + ":" + ids[i]
		}
	}
	return ids
}

func criterionName(taskID string, index int) string { return taskID + "." + strconv.Itoa(index+1) }

func readTask(doc *jsondoc.Doc, f *jsondoc.Fields, id string) *task {
	root := importer.ProjectRoot(doc.Path)
	t := &task{Fields: f, id: id, description: f.Text("description", "title").Or(""), dir: importer.Resolve(root, f.Text("appPath").Or("."))}
	t.app = f.Text("app").Or(filepath.Base(t.dir))
	for n, text := range f.Get("acceptance", "acceptanceCriteria").Each() {
		if f.Want(text, jsondoc.String) {
			t.criteria = append(t.criteria, &criterion{criterionName(id, n), text, t})
		}
	}
	for _, sample := range f.Get("dataSamples").Each() {
		t.samples = append(t.samples, readSample(sample, t.dir, root)...)
	}
	for n, item := range f.Get("apiContracts").Each() {
		t.contracts = append(t.contracts, readContract(doc.Fields(item, f.Where+", contract "+strconv.Itoa(n+1)), t))
	}
	refuseMisspelt(f, "apiContracts", "acceptance", "dataSamples", "appPath")
	return t
}
