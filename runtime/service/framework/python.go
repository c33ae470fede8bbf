package framework

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"skilltest/runtime/proc"
)

func requiresPython(library string) func(project) bool {
	return func(p project) bool {
		manifests := slices.Concat(p.glob("requirements*.txt"), p.glob("requirements/*.txt"), []string{"pyproject.toml", "Pipfile", "setup.py", "setup.cfg"})
		declared := matches(withoutComments(p.text(manifests...), "#"), `(?im)(^\s*|["'])`+library+`\s*($|["'\[<>=~!;@#])`)
		imported := matches(p.text("main.py", "app.py", "app/main.py", "app/__init__.py"), `(?m)^(from|import) `+library+`\b`)
		return declared || imported
	}
}

func readFastAPI(p project) *Framework {
	app := findApp(p, "FastAPI")
	f := pythonFramework(p, "FastAPI", 8000, app)
	f.Health = []string{"/docs", "/health"}
	f.start = func(port int) (string, map[string]string) {
		shell := fmt.Sprintf("%s %s:%s --port %d", pythonTool(p, "uvicorn"), app.module, app.name, port)
		if app.root != "" {
			shell += " --app-dir " + app.root
		}
		if app.factory {
			shell += " --factory"
		}
		return shell, portEnv("UVICORN_PORT", port)
	}
	return f
}

func readFlask(p project) *Framework {
	app := findApp(p, "Flask")
	f := pythonFramework(p, "Flask", 5000, app)
	f.Health = []string{"/"}
	f.start = func(port int) (string, map[string]string) {
		env := portEnv("FLASK_RUN_PORT", port)
		if app.file != "" {
			env["FLASK_APP"] = app.file + ":" + app.name // --app needs Flask 2.2
		}
		return fmt.Sprintf("%s run --port %d", pythonTool(p, "flask"), port), env
	}
	return f
}

func pythonFramework(p project, title string, port int, app pythonApp) *Framework {
	f := &Framework{Title: title, Port: findPort(p.text(app.file), `\.run\(.*\bport\s*=\s*(\d+)`, port), Movable: true}
	if app.file == "" {
		f.NoStart = "no module in it creates a " + title + " app"
	}
	f.test = func(report string) Tests {
		// The pytest program, unlike python -m pytest, does not look for modules in the project.
		env := map[string]string{"PYTHONPATH": strings.Join(append([]string{"."}, filepath.SplitList(os.Getenv("PYTHONPATH"))...), string(os.PathListSeparator))}
		return Tests{Shell: pythonTool(p, "pytest") + " -q -p no:cacheprovider --junitxml " + word(report), Env: env, Format: JUnit}
	}
	return f
}

// pythonTool runs a module in the project's or the active environment. Without one, the
// tool's own program comes first, as it knows which of the machine's Pythons has it.
func pythonTool(p project, tool string) string {
	if local := p.first(".venv/bin/python", "venv/bin/python", ".venv/Scripts/python.exe", "venv/Scripts/python.exe"); local != "" {
		return filepath.FromSlash(local) + " -m " + tool
	}
	if _, err := proc.LookPath(tool, string(p), nil); err == nil && os.Getenv("VIRTUAL_ENV") == "" {
		return tool
	}
	if windows {
		return "python -m " + tool
	}
	return "python3 -m " + tool
}

// pythonApp is an app object, or the function that makes one.
type pythonApp struct {
	file, root, module, name string
	factory                  bool
}

func findApp(p project, class string) pythonApp {
	importable := regexp.MustCompile(`^[\w/]+\.py$`)
	object := regexp.MustCompile(`(?m)^(\w+)\s*(?::[^=\n]+)?=\s*(?:(?:\w+\.)?` + class + `|(?:create|make|get)_app\w*)\(`)
	factory := regexp.MustCompile(`(?m)^def ((?:create|make)_app\w*)\(`)
	for _, pattern := range []*regexp.Regexp{object, factory} {
		for _, file := range p.sources(".py") {
			if match := pattern.FindStringSubmatch(p.text(file)); match != nil && importable.MatchString(file) {
				app := pythonApp{file: file, name: match[1], factory: pattern == factory}
				if rest, ok := strings.CutPrefix(file, "src/"); ok && !p.has("src/__init__.py") {
					app.root, file = "src", rest
				}
				app.module = strings.ReplaceAll(strings.TrimSuffix(strings.TrimSuffix(file, ".py"), "/__init__"), "/", ".")
				return app
			}
		}
	}
	return pythonApp{}
}
