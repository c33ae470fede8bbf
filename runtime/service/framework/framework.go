// Package framework recognises a backend from its project files, and knows how
// to start it and run its unit tests. It reads files and runs nothing.
package framework

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
)

// Auto is the name that asks for detection.
const Auto = "auto"

// ErrUnknown is wrapped by the error for a folder that shows no known framework.
var ErrUnknown = errors.New("no known framework")

// Framework is one project's way to start and to test.
type Framework struct {
	Name  string // one of Names
	Title string // for people
	// Port is where the app listens when left alone: what its files say, else the framework's convention.
	Port int
	// Movable is set if the app is known to listen on whichever port Start is given.
	Movable bool
	// Health lists conventional paths, best first. An app need not serve any of them.
	Health []string
	// NoStart says why there is no start command, as for a library.
	NoStart string

	start func(port int) (string, map[string]string)
	test  func(report string) Tests
}

// Start gives the shell line and the environment that start the app on a port.
// The line is empty if NoStart is set; the environment also suits a user's own command.
func (f *Framework) Start(port int) (shell string, env map[string]string) {
	shell, env = f.start(port)
	if f.NoStart != "" {
		shell = ""
	}
	return shell, env
}

// Tests gives the way to run the unit tests. A runner that writes its results where it is told writes to report.
func (f *Framework) Tests(report string) Tests { return f.test(report) }

// Tests is a test command and the place of its machine-readable results.
type Tests struct {
	Shell  string // empty if the project has no tests
	Env    map[string]string
	Format Format
	// Reports is a glob below the project's folder, for a runner that chooses the place itself.
	Reports string
}

// WithCommand runs a user's own command instead, and still reads its results if it is go test or pytest, or leaves reports.
func (t Tests) WithCommand(shell, report string) Tests {
	own := Tests{Shell: shell, Format: JUnit, Reports: t.Reports, Env: map[string]string{"PYTEST_ADDOPTS": os.Getenv("PYTEST_ADDOPTS") + " --junitxml " + word(report)}}
	if rest, isGo := strings.CutPrefix(shell, "go test"); isGo {
		own.Shell, own.Format = "go test -json"+rest, GoJSON
	}
	return own
}

// Format is the form of a test runner's results.
type Format string

const (
	ExitCode Format = ""      // there is nothing more to read
	GoJSON   Format = "go"    // test2json events on stdout
	JUnit    Format = "junit" // XML
	JestJSON Format = "jest"  // Jest's and Vitest's JSON report
)

type kind struct {
	name    string
	aliases []string
	shows   func(project) bool
	read    func(project) *Framework
}

// kinds is in order of precedence: NestJS depends on Express, and many backends keep a package.json for their assets.
func kinds() []kind {
	return []kind{
		{"spring-boot", []string{"springboot", "spring"}, showsSpring, readSpring},
		{"go", []string{"golang", "gin", "echo", "fiber", "chi"}, showsGo, readGo},
		{"fastapi", nil, requiresPython("fastapi"), readFastAPI},
		{"flask", nil, requiresPython("flask"), readFlask},
		{"nestjs", []string{"nest"}, requiresNode("@nestjs/core"), readNest},
		{"express", []string{"expressjs"}, requiresNode("express"), readExpress},
	}
}

// Names lists the frameworks, without Auto.
func Names() []string {
	var names []string
	for _, k := range kinds() {
		names = append(names, k.name)
	}
	return names
}

// Canonical gives the entry of Names, or Auto, that a spelling such as "Spring Boot" means.
func Canonical(name string) (string, bool) {
	letters := strings.NewReplacer(" ", "", "-", "", "_", "", ".", "").Replace(strings.ToLower(name))
	for _, k := range kinds() {
		if letters == k.name || slices.Contains(k.aliases, letters) {
			return k.name, true
		}
	}
	return Auto, letters == Auto
}

// Detect recognises the project in dir.
func Detect(dir string) (*Framework, error) { return Named(Auto, dir) }

// Named reads the project in dir as one of the named framework, or detects it for Auto.
func Named(name, dir string) (*Framework, error) {
	canonical, known := Canonical(name)
	if !known {
		return nil, fmt.Errorf("%q is not a known framework; use %s or one of %s", name, Auto, strings.Join(Names(), ", "))
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s is not a folder", dir)
	}
	p := project(dir)
	for _, k := range kinds() {
		if k.name == canonical || canonical == Auto && k.shows(p) {
			f := k.read(p)
			f.Name = k.name
			return f, nil
		}
	}
	return nil, fmt.Errorf("%w in %s: no pom.xml, build.gradle, go.mod, requirements.txt, pyproject.toml or package.json there shows one of %s",
		ErrUnknown, dir, strings.Join(Names(), ", "))
}
