package importer

import (
	"maps"
	"slices"
	"strings"

	"skilltest/dsl/importer/hcltext"
	"skilltest/dsl/importer/jsondoc"
)

// apiSuite and apiTest are the outline of a test-cases.json, read before any of it is written.
type apiSuite struct {
	*jsondoc.Fields
	label      string
	index      int
	sequential bool
	block      *hcltext.Block
	tests      []*apiTest
	byLabel    map[string]*apiTest
}

type apiTest struct {
	*jsondoc.Fields
	label string
	index int
	sends Request
	suite *apiSuite
	block *hcltext.Block
	saves []save
	state visit
}

type visit uint8

const (
	unvisited visit = iota
	visiting
	written
)

type apiConverter struct {
	*converter
	suites  []*apiSuite
	byLabel map[string][]*apiTest
	values  values
}

func (c *converter) convertAPI() {
	c.Format = API
	a := &apiConverter{converter: c, byLabel: map[string][]*apiTest{}}
	file := c.Fields(c.Root, "")
	a.values.declare(&c.out, file.Items(jsondoc.Object, "variables"))
	c.writeTarget(file.Get("serviceConfig"))
	suites := labels{}
	for i, suite := range file.Items(jsondoc.List, "testSuites") {
		a.outlineSuite(c.Fields(suite, ""), suites, i)
	}
	file.VetRest()
	if len(a.byLabel) == 0 && !c.Failed() {
		file.Errorf(nil, `add {"testSuites": [{"id": "…", "tests": […]}]}`, "the file has no tests")
	}
	for _, suite := range a.suites {
		for _, test := range suite.tests {
			a.writeTest(test)
			c.Requests = append(c.Requests, test.sends)
		}
	}
}

// writeTarget says where requests go.
func (c *converter) writeTarget(config *jsondoc.Value) {
	service, name := ReadService(c.Doc), c.options.Service
	target := hcltext.String(c.options.BaseURL)
	if c.options.BaseURL == "" {
		if name == "" {
			name = "api"
			service.Write(c.out.Add(config, "service", name), c.path(service.Dir))
		}
		target = hcltext.Raw("service." + name + ".url")
	}
	c.out.Add(config, "defaults").Add(nil, "http").Set("base_url", target).Set("cookies", hcltext.Raw("false")) // a test sends only the headers that it lists
}

func (a *apiConverter) outlineSuite(f *jsondoc.Fields, taken labels, index int) {
	label, title := taken.take("suite", f, index)
	tests := f.Items(jsondoc.List, "tests", "testCases", "cases")
	suite := &apiSuite{Fields: f, label: label, index: len(a.suites), sequential: f.Flag("sequential").Or("true") == "true", byLabel: map[string]*apiTest{}}
	suite.block = new(hcltext.Block)
	if len(tests) == 0 {
		f.Warnf(nil, "", "it has no tests, and is left out")
	} else {
		suite.block = a.out.Add(f.Object, "suite", label)
		a.suites = append(a.suites, suite)
	}
	writeSettings(suite.block, f, title)
	if suite.index > 0 {
		suite.block.Set("after", hcltext.List(a.suites[suite.index-1].reference()))
	} else if a.options.After != "" {
		suite.block.Set("after", hcltext.List(hcltext.String(a.options.After)))
	}
	if !suite.sequential {
		suite.block.Set("sequential", hcltext.Raw("false"))
	}
	a.writeNeeds(suite.block, f, suite, nil)
	f.VetRest()
	names := labels{}
	for i, test := range tests {
		a.outlineTest(a.Fields(test, f.Where), suite, names, i)
	}
}

func (s *apiSuite) reference() hcltext.Expr {
	if hcltext.IsName(strings.ReplaceAll(s.label, "-", "_")) && s.label[0] != '-' {
		return hcltext.Raw("suite." + s.label)
	}
	return hcltext.String(s.label)
}

func (a *apiConverter) outlineTest(f *jsondoc.Fields, suite *apiSuite, taken labels, index int) {
	label, title := taken.take("case", f, index)
	test := &apiTest{Fields: f, label: label, index: index, suite: suite, block: suite.block.Add(f.Object, "case", label)}
	writeSettings(test.block, f, title)
	test.block.Set("covers", hcltext.Texts(f.Texts("covers")))
	if kind := f.Text("type"); !slices.Contains([]string{"api", "http", "rest"}, strings.ToLower(kind.Or("api"))) && f.Object.Member("request") == nil {
		f.Errorf(kind, `only "api" tests can be run`, "the type %s is not understood", jsondoc.Quote(kind.Text))
	}
	test.saves = a.values.plan(test)
	suite.tests, suite.byLabel[label] = append(suite.tests, test), test
	a.byLabel[label] = append(a.byLabel[label], test)
}

// writeTest writes a test after those that it depends on, so that it sees what they saved.
func (a *apiConverter) writeTest(test *apiTest) {
	if test.state != unvisited {
		return
	}
	test.state = visiting
	a.writeNeeds(test.block, test.Fields, test.suite, test)
	filler := &filler{values: &a.values, test: test}
	writeRequest(test, filler)
	checks := writeExpected(test, filler)
	switch {
	case len(filler.undefined) > 0:
		test.block.Set("todo", hcltext.String("undefined, and sent as written: "+strings.Join(filler.undefined, ", ")))
	case checks.IsEmpty() && len(test.saves) == 0:
		test.Warnf(nil, `add "expected": {"status": 200}`, "it expects nothing, so it is at best pending")
		test.block.Set("todo", hcltext.String("nothing is expected of the reply"))
		checks.Set("assert", hcltext.List(hcltext.String("status < 500")))
	}
	a.values.save(test)
	test.VetRest()
	test.state = written
}

// writeNeeds writes the dependsOn of a test or, if that is nil, of a suite.
func (a *apiConverter) writeNeeds(block *hcltext.Block, f *jsondoc.Fields, suite *apiSuite, test *apiTest) {
	var needs []hcltext.Expr
	for _, id := range f.Texts("dependsOn") {
		if id.Text != "" {
			needs = append(needs, a.need(id, f, suite, test).From(id))
		}
	}
	block.Set("depends_on", hcltext.List(needs...))
}

func (a *apiConverter) need(id *jsondoc.Value, f *jsondoc.Fields, suite *apiSuite, test *apiTest) hcltext.Expr {
	label, name := Label(id.Text), jsondoc.Quote(id.Text)
	if other := suite.byLabel[label]; other != nil {
		switch {
		case other.index > test.index && suite.sequential:
			f.Errorf(id, "move that test up", "it depends on %s, which runs later in this sequential suite", name)
		case other.state == visiting:
			f.Errorf(id, "remove one of the dependencies", "it depends on %s, which in turn depends on it", name)
		default:
			a.writeTest(other)
		}
		return hcltext.String(label)
	}
	// Where suites repeat an id, the nearest earlier test is meant.
	for _, other := range slices.Backward(a.byLabel[label]) {
		if other.suite.index < suite.index {
			return hcltext.String(other.suite.label + "/" + label)
		}
	}
	for _, other := range a.suites[:suite.index] {
		if other.label == label {
			return other.reference()
		}
	}
	if len(a.byLabel[label]) > 0 {
		f.Errorf(id, "move that suite up", "it depends on %s, which is in a later suite", name)
	} else {
		f.Errorf(id, didYouMean(label, slices.Sorted(maps.Keys(a.byLabel)), "give the id of an earlier test"), "it depends on %s, and no test has that id", name)
	}
	return hcltext.String(label)
}

func didYouMean(word string, names []string, otherwise string) string {
	if nearest := jsondoc.Nearest(word, names); nearest != "" {
		return "did you mean " + jsondoc.Quote(nearest) + "?"
	}
	return otherwise
}
