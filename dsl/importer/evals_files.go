package importer

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"skilltest/dsl/importer/hcltext"
	"skilltest/dsl/importer/jsondoc"
)

// fixture is a file that a case starts with. With no content, it is one of the skill's.
type fixture struct{ path, content *jsondoc.Value }

// readFiles reads paths, {path, content} items, or an object of contents by path.
func (s *skillCase) readFiles() {
	for _, list := range s.All("files", "input_files") {
		if list.Is(jsondoc.Object) && list.Member("path") == nil {
			for _, content := range list.Items {
				s.addFile(derived(content, content.Key), content)
			}
			continue
		}
		for _, item := range list.Each() {
			if !item.Is(jsondoc.Object) {
				s.addFile(item, nil)
				continue
			}
			f := s.Within(item)
			s.addFile(cmp.Or(f.Text("path", "name", "filename"), derived(item, "")), f.Get("content"))
			f.RefuseRest()
		}
	}
}

func (s *skillCase) addFile(path, content *jsondoc.Value) {
	switch {
	case !s.Want(path, jsondoc.String), content != nil && !s.Want(content, jsondoc.String):
	case strings.TrimSpace(path.Text) == "":
		s.Errorf(path, "give its path, or remove it", "a file has no path")
	case !filepath.IsLocal(Resolve("", path.Text)):
		s.Errorf(path, "move it into the skill, and give its path from there", "the file %s is outside the skill", jsondoc.Quote(path.Text))
	default:
		s.files = append(s.files, fixture{path, content})
	}
}

// fixtures puts each of a case's files in the workspace under the path by which the case, and so its prompt, calls it.
func (c *converter) fixtures(s *skillCase, skills *skillSet) hcltext.Expr {
	var files []hcltext.Expr
	seen := map[string]fixture{}
	for _, file := range s.files {
		name := Resolve("", file.path.Text)
		if earlier, repeated := seen[name]; repeated {
			if earlier.content.Or("") != file.content.Or("") {
				s.Errorf(file.path, "keep one of them", "the file %s is given twice", jsondoc.Quote(file.path.Text))
			}
			continue
		}
		files, seen[name] = append(files, c.sourceOf(s, file, skills).From(file.path).Keyed(filepath.ToSlash(name))), file
	}
	return hcltext.Object(files...)
}

func (c *converter) sourceOf(s *skillCase, file fixture, skills *skillSet) hcltext.Expr {
	if file.content != nil {
		return hcltext.Object(hcltext.Text(file.content).Keyed("content"))
	}
	// Paths are meant to start at the skill, but many files start them at their own folder.
	name := Resolve("", file.path.Text)
	sources := []string{filepath.Join(cmp.Or(skills.dir, skills.home), name), filepath.Join(c.dir, name), filepath.Join(c.dir, "files", name)}
	found := slices.IndexFunc(sources, exists)
	if found < 0 {
		s.Warnf(file.path, "paths start at the skill's folder", "the file %s does not exist, so the case cannot run", jsondoc.Quote(file.path.Text))
	}
	return c.path(sources[max(found, 0)])
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
