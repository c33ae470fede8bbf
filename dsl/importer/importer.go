// Package importer converts the test files that users already have into HCL.
package importer

import (
	"path/filepath"
	"strconv"
	"strings"

	"skilltest/dsl/importer/hcltext"
	"skilltest/dsl/importer/jsondoc"
)

// Format is a kind of file that can be converted.
type Format string

const (
	API   Format = "api"   // .plan/test-cases.json
	Cases Format = "cases" // tests/cases.json
	Evals Format = "evals" // evals/evals.json and trigger sets
)

// Options are the choices that a file leaves open.
type Options struct {
	// Dir is the folder that the HCL's paths are relative to. Default: the file's own.
	Dir string
	// BaseURL is a running service for API suites to use.
	BaseURL string
	// Service names a service, declared elsewhere, for API suites to use.
	Service string
	// After names a suite, declared elsewhere, that API suites wait for.
	After string
	// Results is the results file of skill cases. Default: results.json beside them.
	Results string
}

// Spec is a converted file. If the Doc has failed, there is no HCL.
type Spec struct {
	*jsondoc.Doc
	Format  Format
	HCL     string
	Origins []jsondoc.Position // for each line of HCL
	// Queries and Results are set for the Cases format.
	Queries []Query
	Results string
	// Requests are set for the API format.
	Requests []Request
}

// Request is what an API test sends.
type Request struct {
	Suite, Case  string
	Method, Path string
	Statuses     []int // that it expects; none means any success
}

// Query is what a skill case asks.
type Query struct{ ID, Text string }

// converter holds what every format's conversion needs.
type converter struct {
	*Spec
	options Options
	dir     string // the file's folder, absolute
	out     hcltext.Block
}

// Convert converts a file of any format, which it tells by its content. Problems are added to doc.
func Convert(doc *jsondoc.Doc, options Options) *Spec {
	c := &converter{Spec: &Spec{Doc: doc}, options: options, dir: absolute(filepath.Dir(doc.Path))}
	if doc.Root == nil {
		return c.Spec
	}
	switch root := doc.Root; {
	case root.Member("testSuites", "serviceConfig") != nil || strings.EqualFold(filepath.Base(doc.Path), "test-cases.json") && isAPI(root):
		c.convertAPI()
	case firstOf(root, "features").Member("passes", "apiContracts") != nil:
		doc.Errorf(root.Position, "run `skilltest verify` in the project", "this is a list of tasks, not of tests")
	case root.Member("results") != nil && root.Member(caseListNames()...) == nil:
		doc.Errorf(root.Position, "run the cases, and give this file to --results", "this is a file of results, not of tests")
	default:
		c.convertSkillCases()
	}
	if !doc.Failed() {
		c.HCL, c.Origins = c.out.Render()
	}
	return c.Spec
}

// isAPI tells a damaged API suite from skill cases that share its file name.
func isAPI(root *jsondoc.Value) bool {
	return firstOf(root, caseListNames()...).Member(promptNames()...) == nil
}

// firstOf returns the first item of a list that is the root or one of its members.
func firstOf(root *jsondoc.Value, names ...string) *jsondoc.Value {
	if list := root.Member(names...); list != nil {
		root = list
	}
	if root.Is(jsondoc.List) && len(root.Items) > 0 {
		return root.Items[0]
	}
	return nil
}

// path gives an absolute path as the HCL must spell it.
func (c *converter) path(target string) hcltext.Expr {
	from := c.dir
	if c.options.Dir != "" {
		from = absolute(c.options.Dir)
	}
	return hcltext.String(relative(from, target))
}

func relative(from, target string) string {
	if path, err := filepath.Rel(from, target); err == nil {
		target = path
	}
	return filepath.ToSlash(target)
}

func absolute(path string) string {
	if full, err := filepath.Abs(path); err == nil {
		return full
	}
	return path
}

// Resolve makes a path that a user wrote, with either kind of slash, absolute from dir.
func Resolve(dir, path string) string {
	if path = filepath.FromSlash(strings.ReplaceAll(path, `\`, "/")); filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// Label makes an id fit to name a case or suite, where a slash and brackets have a meaning.
func Label(id string) string {
	return strings.NewReplacer("/", "-", "[", "(", "]", ")").Replace(strings.Join(strings.Fields(id), " "))
}

// labels hands out the names of the cases or suites in one list.
type labels map[string]*jsondoc.Value

// take names an item by its id, else its name, else its place, and makes that name its place in messages.
func (taken labels) take(kind string, f *jsondoc.Fields, index int) (label string, title *jsondoc.Value) {
	f.Where = kind + " " + strconv.Itoa(index+1)
	id, title := f.Text("id", kind+"_id", "eval_id", "test_id"), f.Text("name", "eval_name")
	if id == nil {
		id, title = title, nil
	}
	label = Label(id.Or(kind + "-" + strconv.Itoa(index+1)))
	f.Where = kind + " " + jsondoc.Quote(label)
	if earlier, repeated := taken[label]; repeated {
		f.Errorf(id, "give each its own id", "the %s on line %d has the same id", kind, earlier.Line)
	}
	taken[label] = f.Object
	return label, title
}

// writeSettings writes what a case or suite of any format may have.
func writeSettings(block *hcltext.Block, f *jsondoc.Fields, title *jsondoc.Value) {
	if description := f.Get("description"); title == nil && description.IsScalar() && !description.IsEmpty() {
		title = description
	}
	block.Set("description", hcltext.Text(title)).Set("tags", hcltext.Texts(f.Texts("tags")))
	skip := f.Get("skip", "disabled")
	switch enabled := f.Flag("enabled"); {
	case skip.Is(jsondoc.String) && skip.Text != "" && !strings.EqualFold(skip.Text, "false"):
		block.Set("skip", hcltext.Text(skip))
	case f.Want(skip, jsondoc.Bool, jsondoc.String) && skip.Text == "true", enabled.Or("true") == "false":
		block.Set("skip", hcltext.String("switched off in the file"))
	}
}

// nonEmpty refuses empty strings, for which a check could not fail.
func nonEmpty(f *jsondoc.Fields, texts []*jsondoc.Value) []*jsondoc.Value {
	for _, text := range texts {
		if text.Text == "" {
			f.Errorf(text, "give the text to look for, or remove it", "an empty string checks nothing")
		}
	}
	return texts
}
