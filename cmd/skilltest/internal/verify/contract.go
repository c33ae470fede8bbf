package verify

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"skilltest/dsl/importer"
	"skilltest/dsl/importer/hcltext"
	"skilltest/dsl/importer/jsondoc"
)

// contract is an endpoint that a task declares.
type contract struct {
	*jsondoc.Fields
	task                   *task
	method                 string
	path                   *jsondoc.Value
	texts, parameters      []string // the path: each parameter stands between two texts
	query, body, replyBody *shape
	status                 *jsondoc.Value
	statuses               []int

	// The rest is settled when its case is written.
	name     string
	savedAs  string      // the name of the id that it creates, if another contract reads it
	idPaths  [][]string  // where its reply may hold that id, if it declares none
	creators []*contract // of the ids in its path
	borrows  string      // the user's case whose reply it is checked on
	example  example
	withheld string // why its own request must not be sent
}

var pathParameter = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\$?\{+(\w+)[^{}]*\}+|\B:(\w+)|<(?:\w+:)?(\w+)>`)
})

func readContract(f *jsondoc.Fields, t *task) *contract {
	c := &contract{Fields: f, task: t, method: importer.Method(f), path: f.Text("path", "url", "endpoint")}
	if c.path == nil || !strings.HasPrefix(c.path.Text, "/") {
		f.Errorf(c.path, `write "path": "/api/…"`, "it needs a path that starts with /")
	}
	c.texts, c.parameters = splitPath(c.path.Or(""))
	request, response := f.Within(f.Get("request")), f.Within(f.Get("response"))
	c.query, c.body = readShape(request.Of(jsondoc.Object, "query", "queryParams")), readBody(request.Get("body"))
	// These only describe what the path and --header supply.
	request.All("params", "path", "pathParams", "headers")
	c.status, c.replyBody = response.Get("code", "status", "statusCode"), readBody(response.Get("body"))
	c.statuses = importer.WriteStatus(new(hcltext.Block), response, c.status)
	c.replyBody.vet(f, nil)
	request.RefuseRest()
	response.RefuseRest()
	f.All("auth", "errors")
	f.VetRest()
	return c
}

func readBody(v *jsondoc.Value) *shape {
	if v.Is(jsondoc.String) && slices.Contains([]string{"", "void", "none", "empty", "null", "无"}, strings.ToLower(v.Text)) {
		return nil
	}
	return readShape(v)
}

func splitPath(path string) (texts, parameters []string) {
	end := 0
	for _, match := range pathParameter().FindAllStringIndex(path, -1) {
		names := pathParameter().FindStringSubmatch(path[match[0]:match[1]])
		texts, parameters, end = append(texts, path[end:match[0]]), append(parameters, strings.Join(names[1:], "")), match[1]
	}
	return append(texts, path[end:]), parameters
}

// route is the path up to a parameter, or all of it, without the parameters' names and the query.
func (c *contract) route(parameters int) string {
	return cleanPath(strings.Join(c.texts[:parameters+1], "*"))
}

func (c *contract) wholeRoute() string { return c.route(len(c.parameters)) }

func cleanPath(path string) string {
	path, _, _ = strings.Cut(path, "?")
	return strings.TrimSuffix(path, "/")
}

// fits reports whether a request's path is one of this contract's.
func (c *contract) fits(path string) bool {
	return slices.EqualFunc(strings.Split(c.wholeRoute(), "/"), strings.Split(cleanPath(path), "/"), func(want, got string) bool {
		return want == got || strings.Contains(want, "*")
	})
}

func (c *contract) writes() bool {
	return !slices.Contains([]string{"GET", "HEAD", "OPTIONS"}, c.method)
}

// expectsRefusal reports whether the contract describes an error reply.
func (c *contract) expectsRefusal() bool { return len(c.statuses) > 0 && c.statuses[0] >= 400 }

func (c *contract) creates() bool { return c.method == "POST" && !c.expectsRefusal() }

func (c *contract) accepts(status int) bool {
	return slices.Contains(c.statuses, status) || len(c.statuses) == 0 && status/100 == 2
}

// runOrder puts what creates before what reads, and what deletes last, inner resources first.
func runOrder(a, b *contract) int {
	rank := func(c *contract) (stage, depth int) {
		switch {
		case c.creates():
			return 0, len(c.parameters)
		case c.method == "DELETE":
			return 2, -len(c.parameters)
		}
		return 1, 0
	}
	stageA, depthA := rank(a)
	stageB, depthB := rank(b)
	return cmp.Or(stageA-stageB, depthA-depthB)
}
