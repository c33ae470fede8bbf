package framework

import (
	"encoding/json"
	"os"
	"strconv"
	"strings"
)

type packageJSON struct {
	Main                                   string
	Scripts, Dependencies, DevDependencies map[string]string
}

func readPackage(p project) packageJSON {
	var manifest packageJSON
	_ = json.Unmarshal([]byte(p.text("package.json")), &manifest) // a broken one shows no framework
	return manifest
}

func requiresNode(library string) func(project) bool {
	return func(p project) bool {
		manifest := readPackage(p)
		return manifest.Dependencies[library] != "" || manifest.DevDependencies[library] != ""
	}
}

func readExpress(p project) *Framework { return nodeFramework(p, "Express") }

func readNest(p project) *Framework { return nodeFramework(p, "NestJS") }

func nodeFramework(p project, title string) *Framework {
	manifest := readPackage(p)
	shell, script := nodeStart(p, manifest)
	code := withoutComments(p.text(append(p.sources(".js", ".mjs", ".cjs", ".ts"), "bin/www")...), "//")
	f := &Framework{
		Title:   title,
		Port:    findPort(code, `\.listen\(\s*(\d+)|\b(?:const|let|var) (?:PORT|port)\b[^;\n]*?(\d{2,5})\b`, 3000),
		Movable: matches(code, `env\.PORT\b|["']PORT["']`),
		Health:  []string{"/"},
		start:   func(port int) (string, map[string]string) { return shell, portEnv("PORT", port) },
		test:    func(report string) Tests { return nodeTests(manifest.Scripts["test"], report) },
	}
	if port := PortIn(script); port != 0 {
		f.Port, f.Movable = port, false
	}
	if shell == "" {
		f.NoStart = `its package.json has no "start" script and no "main" file`
	}
	return f
}

// nodeStart prefers "start", as "dev" usually watches and so outlives a crash, unless "start" runs a build that may be stale.
func nodeStart(p project, manifest packageJSON) (shell, script string) {
	names := []string{"start", "start:dev", "dev"}
	if matches(manifest.Scripts["start"], `\b(dist|build)/`) {
		names = []string{"start:dev", "dev", "start"}
	}
	for _, name := range names {
		if script := manifest.Scripts[name]; script != "" {
			return "npm run " + name, script
		}
	}
	files := []string{"server.js", "app.js", "index.js", "src/server.js", "src/app.js", "src/index.js"}
	if manifest.Main != "" {
		files = append([]string{manifest.Main}, files...)
	}
	if file := p.first(files...); file != "" {
		return "node " + word(file), ""
	}
	return "", ""
}

// nodeTests asks the runner that ends the test script for a report; npm hands added arguments to that one.
func nodeTests(script, report string) Tests {
	last := script[strings.LastIndexAny(script, "&;|")+1:]
	tests := Tests{Shell: "npm test", Env: map[string]string{"CI": "true"}} // CI keeps runners from watching
	switch {
	case script == "" || strings.Contains(script, "no test specified"):
		return Tests{}
	case matches(last, `\bvitest\b`):
		tests.Shell, tests.Format = "npm test -- --reporter=json --outputFile "+word(report), JestJSON
	case matches(last, `\bjest\b`):
		tests.Shell, tests.Format = "npm test -- --json --outputFile "+word(report), JestJSON
	case strings.Contains(last, "reporter"):
	case matches(last, `\bmocha\b`):
		tests.Shell, tests.Format = "npm test -- --reporter xunit --reporter-option "+word("output="+report), JUnit
	case matches(last, `\s--test(\s|$)`):
		// Node takes what follows a file name as a file name, so these go in the environment.
		tests.Env["NODE_OPTIONS"] = os.Getenv("NODE_OPTIONS") + " --test-reporter=junit --test-reporter-destination=" + strconv.Quote(report)
		tests.Format = JUnit
	}
	return tests
}
