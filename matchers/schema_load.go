package matchers

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxSchemaBytes = 16 << 20

// schemaDocument is a file, or the schema that is written in a spec.
type schemaDocument struct {
	name      string // for messages; "" if it is no file
	dir       string
	draft     string
	resources map[string]*resource // by pointer
}

// root returns where compiling starts. A path may end in a fragment: openapi.yaml#/components/schemas/Order.
func (c *schemaCompiler) root(schema any, dir string) (place, error) {
	file, isPath := schema.(string)
	if !isPath {
		if err := new(run).weigh(schema); err != nil {
			return place{}, err
		}
		return c.add(&schemaDocument{dir: dir}, schema).root, nil
	}
	fragment := ""
	if at := strings.LastIndex(file, "#/"); at >= 0 && !isFile(file) {
		file, fragment = file[:at], file[at+1:]
	}
	if !filepath.IsAbs(file) {
		file = filepath.Join(dir, file)
	}
	r, err := c.read(file)
	if err != nil {
		return place{}, err
	}
	return r.find(fragment)
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && info.Size() <= maxSchemaBytes
}

// load reads the file that a reference names. A schema whose $id is a web address finds its
// neighbours at that address in the files beside it.
func (c *schemaCompiler) load(from *schemaDocument, target *url.URL) (*resource, error) {
	home := from.resources[""].base
	if target.Scheme == home.Scheme && target.Host == home.Host && target.Path != "" {
		folder := home.Path[:strings.LastIndexByte(home.Path, '/')+1]
		relative, err := filepath.Rel(filepath.FromSlash("/"+folder), filepath.FromSlash("/"+target.Path))
		if file := filepath.Join(from.dir, relative); err == nil && (target.Scheme == "file" || isFile(file)) {
			return c.read(file)
		}
	}
	return nil, fmt.Errorf("%s is not a local file, and schemas are never fetched: save it, and refer to its path", target.Redacted())
}

func (c *schemaCompiler) read(file string) (*resource, error) {
	document := &schemaDocument{name: filepath.Base(file), dir: filepath.Dir(file)}
	if r := c.resources[document.url().String()]; r != nil {
		return r, nil
	}
	schema, err := decodeSchemaFile(file)
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the schema %s: %w", file, err)
	}
	return c.add(document, schema), nil
}

func decodeSchemaFile(file string) (schema any, err error) {
	if _, err := os.Stat(file); err == nil && !isFile(file) {
		return nil, fmt.Errorf("it is not a file of at most %d MiB", maxSchemaBytes>>20)
	}
	data, err := os.ReadFile(file)
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	}
	if err != nil {
		return nil, err
	}
	if extension := strings.ToLower(filepath.Ext(file)); extension == ".yaml" || extension == ".yml" {
		err = yaml.Unmarshal(data, &schema)
		return schema, err
	}
	return ParseJSON(string(data))
}

func (d *schemaDocument) url() *url.URL {
	dir, _ := filepath.Abs(d.dir) // without a working directory, no file can be read either
	return &url.URL{Scheme: "file", Path: strings.TrimSuffix("/"+strings.TrimPrefix(filepath.ToSlash(dir), "/"), "/") + "/" + d.name}
}

func (c *schemaCompiler) add(document *schemaDocument, schema any) *resource {
	declared, _ := Member(schema, "$schema")
	document.draft, document.resources = draftOf(declared), map[string]*resource{}
	c.survey(c.newResource(document, document.url(), place{value: schema}).root)
	return document.resources[""]
}

// draftOf returns "" unless $schema names a draft that we read.
func draftOf(declared any) string {
	address, _ := declared.(string)
	for _, draft := range []string{"draft-04", "draft-06", "draft-07", "draft/2019-09", "draft/2020-12", "json-schema.org/schema", "spec.openapis.org/oas/3"} {
		if strings.Contains(address, draft) {
			return draft
		}
	}
	return ""
}
