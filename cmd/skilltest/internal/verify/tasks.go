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

// readTasks returns the finished backend tasks, and the names of all tasks' criteria. Only those tasks must be well formed.
func readTasks(doc *jsondoc.Doc) (tasks []*task, criteria map[string]bool) {
	list, criteria := doc.Root, map[string]bool{}
	if wrapped := list.Member("features", "tasks"); wrapped != nil {
		list = wrapped
	}
	if !doc.Fields(nil, "the tasks").Want(list, jsondoc.List) {
		return nil, nil
	}
	taken := map[string]bool{}
	for i, id := range taskIDs(list.Items) {
		f := doc.Fields(list.Items[i], "task "+jsondoc.Quote(id))
		for n := range f.Object.Member("acceptance").Each() {
			criteria[criterionName(id, n)] = true
		}
		if f.Flag("passes").Or("false") == "true" && strings.EqualFold(strings.TrimSpace(f.Text("domain").Or("backend")), "backend") {
			if taken[id] {
				f.Errorf(f.Get("id"), "give each its own id", "another task has the same id")
			}
			tasks, taken[id] = append(tasks, readTask(doc, f, id)), true
		}
	}
	return tasks, criteria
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
	// A plan holds much else, but a misspelt name would leave a whole layer unchecked.
	for _, member := range f.Object.Items {
		if meant := jsondoc.Nearest(member.Key, []string{"apiContracts", "acceptance", "dataSamples", "appPath"}); meant != "" && !jsondoc.SameName(member.Key, meant) {
			f.Errorf(member, `did you mean "`+meant+`"?`, "%s is not understood", jsondoc.Quote(member.Key))
		}
	}
	return t
}
