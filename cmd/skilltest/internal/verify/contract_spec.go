package verify

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"skilltest/dsl/importer"
	"skilltest/dsl/importer/hcltext"
)

// contractSuite writes the contracts of one app as a sequential suite.
type contractSuite struct {
	*Run
	label    string
	block    *hcltext.Block
	creators map[string]*contract // by route
	cases    map[*contract]*hcltext.Block
	taken    map[string]int

	casesDelete bool // a test of test-cases.json deletes something
}

func (r *Run) writeContracts(out *hcltext.Block, a *app, label, after string) {
	s := contractSuite{r, label, out.Add(a.tasks[0].Object, "suite", label), map[string]*contract{}, map[*contract]*hcltext.Block{}, map[string]int{}, false}
	s.casesDelete = r.cases != nil && slices.ContainsFunc(r.cases.Requests, func(sent importer.Request) bool { return sent.Method == "DELETE" })
	s.block.Set("after", hcltext.List(hcltext.String(after)))
	s.block.Add(nil, "defaults").Add(nil, "http").Set("base_url", r.target(a)).Set("headers", r.headers)
	contracts := a.contracts()
	slices.SortStableFunc(contracts, runOrder)
	if a == r.tested && r.cases != nil {
		borrowReplies(contracts, r.cases.Requests)
	}
	for _, c := range contracts {
		s.write(c, a)
		if c.creates() {
			s.creators[c.wholeRoute()] = cmp.Or(s.creators[c.wholeRoute()], c)
		}
	}
}

func (s contractSuite) write(c *contract, a *app) {
	label := "task " + c.task.id + ": " + c.method + " " + c.path.Text
	if s.taken[label]++; s.taken[label] > 1 {
		label += " #" + strconv.Itoa(s.taken[label])
	}
	c.name, c.savedAs, c.example, c.withheld, c.creators = s.label+"/"+label, "", example{}, "", nil
	s.contracts[c.name] = c
	block := s.block.Add(c.Object, "case", label)
	s.cases[c] = block
	if a.problem != "" {
		block.Set("pending", hcltext.String(a.problem))
		return
	}
	request := block.Add(c.path, "http").Set("method", hcltext.String(c.method)).Set("url", s.address(c))
	made := generator{s.suffix, &c.example}
	if c.query != nil && len(c.query.fields) > 0 {
		c.example.query = made.fill(c.query, c.sampleFor("query", c.query))
		request.Set("query", hcltext.Literal(c.example.query))
	}
	if c.body != nil && (c.writes() || len(c.body.fields) > 0) {
		c.example.body = made.fill(c.body, c.sampleFor("body", c.body))
		request.Set("json", hcltext.JSON(c.example.body, hcltext.Text))
	}
	if c.writes() && s.options.BaseURL != "" && !s.options.AllowWrites {
		c.withheld = "skilltest did not start this service, and so sends it no generated write without --allow-writes"
	}
	writeChecks(block.Add(c.Object.Member("response"), "expect"), c)
}

// address fills each parameter of the path with the id that the matching create call got, else from a sample.
func (s contractSuite) address(c *contract) hcltext.Expr {
	references, shown := make([]string, len(c.parameters)), c.texts[0]
	for i, name := range c.parameters {
		value := "1"
		creator := s.creators[c.route(i)]
		switch sample := c.sampleFor("params", &shape{fields: []*shape{{name: name}}}).Member(name); {
		case c.expectsRefusal() && i == len(c.parameters)-1:
			value, c.example.generated = "999999999", true
		case creator != nil && !strings.Contains(strings.Join(c.texts[:i+1], ""), "?"):
			references[i], c.creators = "saved."+s.saveID(creator, name), append(c.creators, creator)
			// The user's own cases may since have deleted what they created.
			c.example.guessesID = c.example.guessesID || creator.borrows != "" && s.casesDelete
		case sample.IsScalar() && !c.writes():
			value, c.example.guessesID = url.PathEscape(sample.Text), true
		case c.writes():
			c.withheld = "no contract creates the " + name + " that it needs, and a guessed one could change real data"
		default:
			c.example.guessesID = true
		}
		references[i] = cmp.Or(references[i], strconv.Quote(strings.ReplaceAll(value, "$", "%24")))
		shown += value + c.texts[i+1]
	}
	c.example.path, c.example.generated = shown, c.example.generated || c.example.guessesID
	return hcltext.Template(c.texts, references).From(c.path)
}

func writeChecks(expect *hcltext.Block, c *contract) {
	importer.WriteStatus(expect, c.Fields, c.status)
	expect.Set("max_time", hcltext.String("10s"))
	if c.replyBody != nil && c.hasReplyBody() {
		expect.Set("schema", c.replyBody.schema())
	}
}

func (c *contract) hasReplyBody() bool {
	return c.method != "HEAD" && !slices.ContainsFunc(c.statuses, func(status int) bool { return status == 204 || status/100 == 3 })
}
