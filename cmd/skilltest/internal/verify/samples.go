package verify

import (
	"path/filepath"
	"slices"
	"strings"

	"skilltest/dsl/importer"
	"skilltest/dsl/importer/jsondoc"
)

// readSample finds the objects in one of a task's dataSamples: data, the path of a JSON file, or prose that quotes some JSON.
func readSample(sample *jsondoc.Value, dirs ...string) []*jsondoc.Value {
	data := sample
	if sample.Is(jsondoc.String) {
		data = quotedData(sample.Text, dirs)
		placeAt(data, sample.Position)
	}
	return slices.DeleteFunc(slices.Clone(data.Each()), func(v *jsondoc.Value) bool { return !v.Is(jsondoc.Object) })
}

func quotedData(text string, dirs []string) *jsondoc.Value {
	if start, end := strings.Index(text, "{\""), strings.LastIndex(text, "}"); start >= 0 && end > start {
		if root := jsondoc.Parse("", []byte(text[start:end+1])).Root; root != nil {
			return root
		}
	}
	for _, dir := range dirs {
		// A plan may come from anyone, so it cannot have a file from elsewhere sent to a service.
		if name := importer.Resolve("", strings.TrimSpace(text)); filepath.IsLocal(name) && strings.EqualFold(filepath.Ext(name), ".json") {
			if root := jsondoc.Read(filepath.Join(dir, name)).Root; root != nil {
				return root
			}
		}
	}
	return jsondoc.Parse("", []byte(text)).Root
}

func placeAt(v *jsondoc.Value, at jsondoc.Position) {
	if v != nil {
		v.Position = at
		for _, item := range v.Items {
			placeAt(item, at)
		}
	}
}

// sampleFor picks the task's sample that has most of the fields of a part of the request ("body" or "query").
func (c *contract) sampleFor(part string, declared *shape) *jsondoc.Value {
	var best *jsondoc.Value
	most := 0
	for _, sample := range c.task.samples {
		if data := c.partOf(sample, part); data.Is(jsondoc.Object) {
			if score := overlap(declared, data, part); score > most {
				best, most = data, score
			}
		}
	}
	return best
}

// partOf unwraps a sample that describes a whole call, and gives nil if that is another call.
func (c *contract) partOf(sample *jsondoc.Value, part string) *jsondoc.Value {
	for _, call := range []*jsondoc.Value{sample, sample.Member("request", "input")} {
		method, path := call.Member("method"), call.Member("path")
		if method != nil && path != nil && (!strings.EqualFold(method.Text, c.method) || !c.fits(path.Text)) {
			return nil
		}
		if call.Is(jsondoc.Object) {
			sample = call
		}
	}
	if inner := sample.Member(part); inner.Is(jsondoc.Object) {
		return inner
	}
	return sample
}

func overlap(declared *shape, data *jsondoc.Value, part string) int {
	if len(declared.fields) == 0 && declared.is("object") && part == "body" && declared.from.Is(jsondoc.String) {
		return 1 // a named type, whose fields the contract does not list
	}
	shared := 0
	for _, field := range declared.fields {
		if data.Member(field.name) != nil {
			shared++
		}
	}
	return shared
}
