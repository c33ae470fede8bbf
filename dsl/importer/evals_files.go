package importer

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"

	"skilltest/dsl/importer/hcltext"
	"skilltest/dsl/importer/jsondoc"
)

// fixtures puts each of a case's files in the workspace under the path by which the case, and so its prompt, calls it.
func (c *converter) fixtures(s *skillCase, skills *skillSet) hcltext.Expr {
	var files []hcltext.Expr
	seen := map[string]bool{}
	for _, file := range s.files {
		name := Resolve("", file.Text)
		if !filepath.IsLocal(name) {
			s.Errorf(file, "move it into the skill, and give its path from there", "the file %s is outside the skill", jsondoc.Quote(file.Text))
		}
		// Paths are meant to start at the skill, but many files start them at their own folder.
		sources := []string{filepath.Join(cmp.Or(skills.dir, skills.home), name), filepath.Join(c.dir, name), filepath.Join(c.dir, "files", name)}
		found := slices.IndexFunc(sources, exists)
		if found < 0 {
			s.Warnf(file, "paths start at the skill's folder", "the file %s does not exist, so the case cannot run", jsondoc.Quote(file.Text))
		}
		if !seen[name] {
			files, seen[name] = append(files, c.path(sources[max(found, 0)]).From(file).Keyed(filepath.ToSlash(name))), true
		}
	}
	return hcltext.Object(files...)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
