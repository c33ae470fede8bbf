package skill

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
)

const clean = "---\nname: pdf\ndescription: 合并 PDF --- fast\n---\n# Body\n---\n"

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
		t.Fatal(err)
	}
}

func problems(s *Skill) string {
	var kinds []string
	for _, p := range s.Problems {
		kinds = append(kinds, fmt.Sprintf("%s:%d", p.Kind, p.Line))
	}
	return strings.Join(kinds, " ")
}

func TestSavedAnyWayReadsTheSame(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, c := range map[string]struct{ file, text, problems string }{
		"clean":      {"SKILL.md", clean, ""},
		"crlf":       {"SKILL.md", strings.ReplaceAll(clean, "\n", "\r\n"), ""},
		"cr":         {"SKILL.md", strings.ReplaceAll(clean, "\n", "\r"), ""},
		"bom":        {"SKILL.md", "\ufeff" + clean, ""},
		"utf-16":     {"SKILL.md", utf16, "encoding:1"},
		"lower case": {"skill.md", clean, "file-name:1"},
	} {
		dir := t.TempDir()
		write(t, filepath.Join(dir, c.file), c.text)
		s, err := Read(dir)
		if err != nil {
			t.Fatal(name, err)
		}
		got := []any{s.Name, s.Description, s.Body, s.BodyLine, s.KeyLines["description"], s.RawFrontmatter, problems(s)}
		want := []any{"pdf", "合并 PDF --- fast", "# Body\n---\n", 5, 3, "name: pdf\ndescription: 合并 PDF --- fast\n", c.problems}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestFrontmatter(t *testing.T) {
	for _, c := range []struct{ text, values, problems string }{
		{"# Title\n", `{}`, "no-frontmatter:1"},
		{"---\nname: a\n", `{}`, "no-frontmatter:1"},
		{"\n---\nname: a\n---", `{"name":"a"}`, "no-frontmatter:1"},
		{"---\n---\n", `{}`, ""},
		{"---\nd: |\n  a\n  ---\n  b\n---\n", `{"d":"a\n---\nb\n"}`, ""},
		{"---\nl: [a]\nd: Use when: asked\n  twice\nn: 1.10\n---\n", `{"d":"Use when: asked twice","l":["a"],"n":1.10}`, "invalid-yaml:3"},
		{"---\nd: \"say \"hi\" now\"\n---\n", `{"d":"say \"hi\" now"}`, "invalid-yaml:2"},
		{"---\na: 1\na: 2\n---\n", `{"a":2}`, "invalid-yaml:3"},
		{"---\nname:a\n---\n", `{"name":"a"}`, "invalid-yaml:2"},
		{"---\na: 2024-01-02\nb: .inf\nc: 007\nd: true\n---\n", `{"a":"2024-01-02","b":".inf","c":"007","d":true}`, ""},
		{"---\na: &x {k: 1, j: 1}\nb: {<<: *x, j: 2}\n---\n", `{"a":{"j":1,"k":1},"b":{"j":2,"k":1}}`, ""},
	} {
		s := parse("/x/SKILL.md", []byte(c.text))
		values, err := json.Marshal(s.Frontmatter)
		if err != nil || string(values) != c.values || problems(s) != c.problems {
			t.Errorf("%q: got %s, %q, %v", c.text, values, problems(s), err)
		}
	}
}

func TestLimits(t *testing.T) {
	bomb := "---\nname: bomb\na0: &a0 [x, x]\n"
	for i := 1; i < 40; i++ {
		bomb += fmt.Sprintf("a%d: &a%d [*a%d, *a%d]\n", i, i, i-1, i-1)
	}
	for _, text := range []string{bomb + "---\n", "---\nname: bomb\na: &a [*a]\n---\n"} {
		if s := parse("/x/SKILL.md", []byte(text)); s.Name != "bomb" || len(s.Problems) == 0 {
			t.Errorf("got %q with problems %v", s.Name, s.Problems)
		}
	}
	dir := t.TempDir()
	write(t, filepath.Join(dir, FileName), strings.Repeat("x", MaxFileSize+1))
	if _, err := Read(dir); err == nil || !strings.Contains(err.Error(), "4 MiB") {
		t.Errorf("got %v", err)
	}
}

func TestLocate(t *testing.T) {
	home, project := t.TempDir(), t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	write(t, filepath.Join(project, ".git", "HEAD"), "")
	t.Chdir(filepath.Join(project, ".git"))
	for _, dir := range []string{project + "/.claude/skills/one", project + "/.claude/skills/two", home + "/.agents/skills/two"} {
		write(t, filepath.Join(dir, FileName), clean)
	}
	if err := os.Symlink(project+"/.claude/skills/one", home+"/.agents/skills/one"); err != nil {
		t.Skip("needs symbolic links:", err)
	}
	if dir, err := Locate("one"); err != nil || dir != filepath.Join(project, ".claude", "skills", "one") {
		t.Errorf("one: %s, %v", dir, err)
	}
	if _, err := Locate("two"); err == nil || !strings.Contains(err.Error(), home) || !strings.Contains(err.Error(), project) {
		t.Errorf("two: %v", err)
	}
	if _, err := Locate("three"); !errors.Is(err, ErrNotFound) {
		t.Errorf("three: %v", err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(clean))
	f.Add([]byte("---\na: &a [*a]\nb: c: d\n<<: {e: !!int x}\n---"))
	f.Fuzz(func(t *testing.T, data []byte) {
		s := parse("/x/SKILL.md", data)
		if _, err := json.Marshal(s.Frontmatter); err != nil || s.Name == "" {
			t.Fatalf("name %q, %v", s.Name, err)
		}
	})
}
