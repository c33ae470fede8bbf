package importer

import (
	"slices"
	"strconv"
	"strings"

	"skilltest/dsl/importer/hcltext"
	"skilltest/dsl/importer/jsondoc"
)

const defaultTimeoutMS = 10_000

func writeRequest(test *apiTest, filler *filler) {
	given := test.Get("request")
	request := test.Within(given)
	block := test.block.Add(given, "http")
	method, path, body := Method(request), request.Text("path", "url"), request.Get("body")
	switch written := request.Object.Member("method"); {
	case body.IsEmpty() && (method == "GET" || method == "HEAD"):
		body = nil
	case written == nil:
		method = "POST"
	}
	if method != "GET" || body != nil {
		block.Set("method", hcltext.String(method).From(request.Object.Member("method")))
	}
	test.sends = Request{Suite: test.suite.label, Case: test.label, Method: method, Path: path.Or("")}
	if path == nil {
		request.Errorf(nil, `add "request": {"method": "GET", "path": "/…"}`, "it has no request path")
	} else {
		block.Set("url", filler.text(path))
	}
	headers := request.Of(jsondoc.Object, "headers")
	block.Set("query", filler.texts(request.Of(jsondoc.Object, "query", "params", "queryParams")))
	block.Set("headers", filler.texts(headers))
	writeBody(block, body, headers.Member("Content-Type").Or(""), filler)
	request.RefuseRest()
}

// Method reads an HTTP method. The default is GET.
func Method(f *jsondoc.Fields) string {
	given := f.Text("method")
	method := strings.ToUpper(strings.TrimSpace(given.Or("GET")))
	if methods := []string{"GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"}; !slices.Contains(methods, method) {
		f.Errorf(given, didYouMean(method, methods, "use one of "+strings.Join(methods, ", ")), "%s is not an HTTP method", jsondoc.Quote(given.Text))
	}
	return method
}

func writeBody(block *hcltext.Block, body *jsondoc.Value, contentType string, filler *filler) {
	switch {
	case body == nil:
	case body.Is(jsondoc.String) && !filler.isLone(body.Text):
		block.Set("body", filler.text(body))
	case body.Is(jsondoc.Object) && strings.Contains(strings.ToLower(contentType), "x-www-form-urlencoded"):
		block.Set("form", filler.texts(body))
	default:
		block.Set("json", hcltext.JSON(body, filler.value))
	}
}

// writeExpected writes the checks, and returns their block.
func writeExpected(test *apiTest, filler *filler) *hcltext.Block {
	given := test.Get("expected", "expect")
	expected := test.Within(given)
	block := test.block.Add(given, "expect")
	test.sends.Statuses = WriteStatus(block, expected, expected.Get("status", "statusCode"))
	block.Set("headers", filler.texts(expected.Of(jsondoc.Object, "headers")))
	for _, check := range [][2]string{{"contains", "bodyContains"}, {"not_contains", "bodyNotContains"}} {
		var texts []hcltext.Expr
		for _, text := range nonEmpty(expected, expected.Texts(check[1])) {
			texts = append(texts, filler.text(text))
		}
		block.Set(check[0], hcltext.List(texts...))
	}
	// Templates leave "bodyMatch": {} in place, where it asks for nothing.
	if match := expected.Get("bodyMatch"); !match.Is(jsondoc.Object) || !match.IsEmpty() {
		block.Set("json", hcltext.JSON(match, filler.value))
	}
	limit := expected.Get("maxResponseTime")
	if ms, ok := expected.Whole(limit, "a time in milliseconds", 1, 86_400_000); ok {
		duration := hcltext.String(strconv.Itoa(ms) + "ms").From(limit)
		block.Set("max_time", duration)
		if ms > defaultTimeoutMS {
			test.block.Set("timeout", duration)
		}
	}
	expected.RefuseRest()
	return block
}

// WriteStatus writes the check for an HTTP status or a list of them, and returns them.
func WriteStatus(expect *hcltext.Block, f *jsondoc.Fields, given *jsondoc.Value) []int {
	var codes []int
	var written []hcltext.Expr
	for _, item := range given.Each() {
		code, _ := f.Whole(item, "an HTTP status", 100, 599)
		codes, written = append(codes, code), append(written, hcltext.Int(code).From(given))
	}
	if len(written) == 1 {
		expect.Set("status", written[0])
	} else {
		expect.Set("status", hcltext.List(written...))
	}
	return codes
}
