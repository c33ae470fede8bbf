package framework

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	goruntime "runtime"
	"slices"
	"strconv"
	"strings"

	"skilltest/dsl/skill"
	"skilltest/runtime/proc"
)

// The search for an app's entry point is bounded, as a project may be huge.
const (
	maxDepth   = 4
	maxSources = 2000
)

const windows = goruntime.GOOS == "windows"

// project is a folder. Names within it use slashes.
type project string

func (p project) has(name string) bool {
	_, err := os.Stat(filepath.Join(string(p), name))
	return err == nil
}

// first returns the first of the names that exists, or "".
func (p project) first(names ...string) string {
	if i := slices.IndexFunc(names, p.has); i >= 0 {
		return names[i]
	}
	return ""
}

// text joins those of the files that can be read.
func (p project) text(names ...string) string {
	var text strings.Builder
	for _, name := range names {
		if data, err := skill.ReadFile(filepath.Join(string(p), name)); err == nil {
			text.WriteString(skill.UnifyLineEnds(skill.DecodeText(data)) + "\n")
		}
	}
	return text.String()
}

func (p project) glob(pattern string) []string {
	names, _ := fs.Glob(os.DirFS(string(p)), pattern) // the patterns are constants
	return names
}

// sources lists the project's own files with one of the extensions, shallowest first, leaving out tests.
func (p project) sources(extensions ...string) []string {
	var found []string
	for queue := []string{"."}; len(queue) > 0 && len(found) < maxSources; queue = queue[1:] {
		entries, _ := os.ReadDir(filepath.Join(string(p), queue[0]))
		for _, entry := range entries {
			name := path.Join(queue[0], entry.Name())
			switch {
			case !isOwnCode(entry.Name()):
			case entry.IsDir() && strings.Count(name, "/") < maxDepth:
				queue = append(queue, name)
			case slices.Contains(extensions, path.Ext(name)):
				found = append(found, name)
			}
		}
	}
	return found
}

func isOwnCode(name string) bool {
	others := []string{"node_modules", "vendor", "venv", "env", "dist", "build", "target", "test", "tests", "__tests__", "testdata", "examples"}
	isTest := strings.HasPrefix(name, "test_") || strings.Contains(name, "_test.") || strings.Contains(name, ".test.") || strings.Contains(name, ".spec.")
	return name[0] != '.' && !isTest && !slices.Contains(others, name)
}

// findPort returns the number that the pattern's first matching group holds, else fallback.
func findPort(text, pattern string, fallback int) int {
	for i, group := range regexp.MustCompile(pattern).FindStringSubmatch(text) {
		if port, err := strconv.Atoi(group); i > 0 && err == nil && port > 0 && port < 1<<16 {
			return port
		}
	}
	return fallback
}

func matches(text, pattern string) bool { return regexp.MustCompile(pattern).MatchString(text) }

// withoutComments drops the lines that start with the marker.
func withoutComments(text, marker string) string {
	return regexp.MustCompile(`(?m)^[ \t]*`+marker+`.*$`).ReplaceAllString(text, "")
}

// word quotes a path for the platform's shell.
func word(text string) string {
	if windows {
		return `"` + text + `"`
	}
	return proc.Quote(text)
}

func portEnv(name string, port int) map[string]string {
	return map[string]string{name: strconv.Itoa(port)}
}

// PortIn returns the port that a start command names, as in --port 8001 or PORT=8001, or 0.
func PortIn(command string) int {
	return findPort(command, `(?:\bPORT=|(?:\s--?|server\.)port[= ]+|\s-p +|[ =](?:localhost|127\.0\.0\.1|0\.0\.0\.0)?:)(\d{2,5})\b`, 0)
}
