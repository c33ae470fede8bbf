package framework

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

func showsGo(p project) bool { return p.has("go.mod") }

func readGo(p project) *Framework {
	sources := p.sources(".go")
	code := withoutComments(p.text(sources...), "//")
	program, noStart := goProgram(p, sources)
	named := findPort(code, `\b(?:defaultP|p)ort(?: string)?\s*:?=\s*":?(\d{4,5})"`, 8080) // as a number, it is often a database's
	return &Framework{
		Title:   "Go",
		Port:    findPort(code, `(?:ListenAndServe|Listen|Run|Start|Addr|addr)\W+(?:tcp\W+)?(?:localhost|[\d.]+)?:(\d{2,5})"`, named),
		Movable: matches(code, `"PORT"|\.Run\(\)`), // Gin's Run() reads PORT
		Health:  []string{"/health", "/"},
		NoStart: noStart,
		start:   func(port int) (string, map[string]string) { return "go run " + word(program), portEnv("PORT", port) },
		test:    func(string) Tests { return Tests{Shell: "go test -json -count=1 ./...", Format: GoJSON} },
	}
}

// goProgram picks the main package that is the server.
func goProgram(p project, sources []string) (program, noStart string) {
	isMain := regexp.MustCompile(`(?m)^func main\(\)`)
	var programs []string
	for _, name := range sources {
		code := p.text(name)
		if dir := path.Dir(name); isMain.MatchString(code) && !strings.Contains(code, "//go:build ignore") && !slices.Contains(programs, dir) {
			programs = append(programs, dir)
		}
	}
	servers := slices.DeleteFunc(slices.Clone(programs), func(dir string) bool { return !matches(path.Base(dir), `server$|^(api|web|app)$`) })
	switch {
	case len(programs) == 0:
		return "", "it has no main package"
	case programs[0] == ".":
		return ".", ""
	case len(programs) == 1:
		return "./" + programs[0], ""
	case len(servers) == 1:
		return "./" + servers[0], ""
	}
	return "", "it has several main packages: " + strings.Join(programs, ", ")
}
