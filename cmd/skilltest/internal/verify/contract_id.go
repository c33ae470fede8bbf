package verify

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"skilltest/dsl/importer/hcltext"
	"skilltest/dsl/importer/jsondoc"
)

// saveID makes a create call save the id of what it created.
func (s contractSuite) saveID(creator *contract, parameter string) string {
	if creator.savedAs != "" {
		return creator.savedAs
	}
	s.taken["id"]++
	creator.savedAs = "id_" + strconv.Itoa(s.taken["id"])
	source := creator.declaredID(parameter)
	if source == "" {
		source = creator.undeclaredID(parameter)
	}
	s.cases[creator].SetLast("save_as", hcltext.Object(hcltext.String(source).Keyed(creator.savedAs)))
	return creator.savedAs
}

// undeclaredID gives an expression that tries the usual places. A contract that declares
// no id cannot fail for the lack of one, so it ends in a stand-in, which is never sent.
func (c *contract) undeclaredID(parameter string) string {
	c.idPaths = nil
	var source strings.Builder
	for _, name := range []string{"id", "_id", parameter} {
		c.idPaths = append(c.idPaths, []string{name}, []string{"data", name})
	}
	for _, steps := range c.idPaths {
		source.WriteString("json")
		for _, step := range steps {
			source.WriteString("?.[" + strconv.Quote(step) + "]")
		}
		source.WriteString(" ?? ")
	}
	return "trim(text) startsWith '{' ? (" + source.String() + "0) : 0"
}

// lacksID reports whether undeclaredID's expression comes to its stand-in on this reply.
func (c *contract) lacksID(reply string) bool {
	return c.idPaths != nil && !slices.ContainsFunc(c.idPaths, func(steps []string) bool {
		return gjson.Get(reply, strings.Join(steps, ".")).Type != gjson.Null
	})
}

// declaredID gives an expression for the field of the reply that is the new resource's id, or "".
// The id of something else, such as its owner, would send later writes to the wrong resource.
func (c *contract) declaredID(parameter string) string {
	if c.replyBody == nil {
		return ""
	}
	plural := path.Base(c.wholeRoute())
	names := []string{strings.TrimSuffix(plural, "s"), strings.TrimSuffix(plural, "es"), strings.TrimSuffix(plural, "ies") + "y"}
	named := func(fields []*shape, names ...string) *shape {
		for _, name := range names {
			if i := slices.IndexFunc(fields, func(field *shape) bool { return jsondoc.SameName(field.name, name) }); i >= 0 {
				return fields[i]
			}
		}
		return nil
	}
	ids := []string{parameter, names[0] + "Id", names[1] + "Id", names[2] + "Id", "id"}
	if id := named(c.replyBody.fields, ids...); id != nil {
		return "json[" + strconv.Quote(id.name) + "]"
	}
	if envelope := named(c.replyBody.fields, append(names, "data", "result", "payload")...); envelope != nil {
		if id := named(envelope.fields, ids...); id != nil {
			return "json[" + strconv.Quote(envelope.name) + "][" + strconv.Quote(id.name) + "]"
		}
	}
	return ""
}
