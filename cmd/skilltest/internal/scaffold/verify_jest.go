package scaffold

import (
	"cmp"
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"skilltest/matchers"
	"skilltest/runtime/proc"
)

const modulesFlag = "--experimental-vm-modules"

func (p *Project) verifyJest(ctx context.Context, loadings []*Loading) {
	byRoot := map[string][]*Loading{}
	for _, loading := range loadings {
		root := jestRoot(filepath.Dir(loading.File.Path))
		byRoot[root] = append(byRoot[root], loading)
	}
	for root, loadings := range byRoot {
		jest := findJest(root)
		for batch := range slices.Chunk(loadings, filesPerRun) {
			p.loadBatch(ctx, proc.Spec{Argv: jest, Dir: root}, batch)
		}
	}
}

// jestRoot is the folder that Jest would be run in, to find its configuration.
func jestRoot(dir string) string {
	if manifest := findUp(dir, "package.json"); manifest != "" {
		return filepath.Dir(manifest)
	}
	if here := realDir("."); filepath.IsLocal(relative(here, dir)) {
		return here
	}
	return dir
}

func findJest(root string) []string {
	var argv []string
	if script := findUp(root, "node_modules/jest/bin/jest.js"); script != "" {
		argv = []string{"node", script}
	} else if path, err := proc.LookPath("jest", "", nil); err == nil {
		argv = []string{path}
	} else {
		return nil
	}
	entries, _ := os.ReadDir(root) // it holds a file that was just written
	if !slices.ContainsFunc(entries, func(e os.DirEntry) bool { return e.Name() == "package.json" || stem(e.Name()) == "jest.config" }) {
		argv = append(argv, "--config", matchers.JSON(map[string]any{"rootDir": root}))
	}
	// No test has an empty name, so each file is loaded and none of its tests runs.
	return append(argv, "--testNamePattern=^$", "--coverage=false", "--watchman=false", "--bail=0", "--json", "--runTestsByPath")
}

func (p *Project) loadBatch(ctx context.Context, spec proc.Spec, batch []*Loading) {
	if spec.Argv == nil {
		for _, loading := range batch {
			loading.NotChecked = "Jest is not installed"
		}
		return
	}
	p.load(ctx, spec, "", batch)
	native := slices.DeleteFunc(slices.Clone(batch), func(l *Loading) bool { return l.Failure == "" || !isNativeModule(l.File.Path) })
	if len(native) == 0 {
		return
	}
	p.load(ctx, spec, modulesFlag, native)
	for _, loading := range native {
		loading.Note = "for ES modules, run Jest with NODE_OPTIONS=" + modulesFlag
	}
}

func (p *Project) load(ctx context.Context, spec proc.Spec, nodeOption string, batch []*Loading) {
	spec.Env = proc.Overlay(nil, map[string]string{"FORCE_COLOR": "0", "NODE_OPTIONS": os.Getenv("NODE_OPTIONS") + " " + nodeOption})
	messages, trouble := p.jestReport(ctx, spec, batch)
	if half := len(batch) / 2; messages == nil && half > 0 && ctx.Err() == nil && strings.Contains(trouble, "process.exit") {
		p.load(ctx, spec, nodeOption, batch[:half])
		p.load(ctx, spec, nodeOption, batch[half:])
		return
	}
	for _, loading := range batch {
		switch message, reported := messages[loading.File.Path]; {
		case messages == nil:
			loading.Failure = jestCause(trouble, loading.File)
		case !reported:
			loading.Failure = "Jest's configuration leaves this file out; see its roots, testMatch and testPathIgnorePatterns, or use --out"
		case message != "":
			loading.Failure = jestCause(message, loading.File)
		default:
			loading.Failure = ""
		}
	}
}

// jestReport gives each file that Jest took, with its error. Without a report it gives what went wrong.
func (p *Project) jestReport(ctx context.Context, spec proc.Spec, batch []*Loading) (messages map[string]string, trouble string) {
	dir, err := os.MkdirTemp("", "skilltest-jest-")
	if err != nil {
		return nil, err.Error()
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "report.json")
	spec.Argv = append(slices.Clone(spec.Argv), "--outputFile="+path, "--passWithNoTests", "--forceExit", "--")
	output, runErr := p.run(ctx, spec, batch)
	var report struct {
		TestResults []struct{ Name, Status, Message string }
	}
	data, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(data, &report)
	}
	if err != nil {
		return nil, cmp.Or(output, cmp.Or(runErr, err).Error())
	}
	messages = map[string]string{}
	for _, file := range report.TestResults {
		if messages[file.Name] = ""; file.Status == "failed" {
			messages[file.Name] = cmp.Or(file.Message, "Jest gives no reason")
		}
	}
	return messages, ""
}

// jestCause cuts Jest's page of advice down to the cause. The source has been
// parsed already, so a syntax error means that Jest lacks a transform.
func jestCause(message string, file *File) string {
	lines := slices.DeleteFunc(strings.Split(message, "\n"), func(line string) bool {
		return strings.TrimSpace(line) == "" || strings.Contains(line, "Test suite failed to run")
	})
	if len(lines) == 0 {
		return message
	}
	at := slices.IndexFunc(lines, func(line string) bool {
		return strings.Contains(line, "SyntaxError") || strings.Contains(line, "Must use import")
	})
	cause := strings.TrimSpace(lines[max(at, 0)])
	switch extension := strings.ToLower(filepath.Ext(file.Source())); {
	case strings.Contains(cause, "process.exit"):
		return "the module exits when it is loaded; put its top-level code under if (require.main === module)"
	case at < 0:
		return strings.Join(lines[:min(len(lines), 3)], "\n")
	case strings.Contains(extension, "ts"):
		return "Jest has no working transform for this TypeScript: set up ts-jest, or babel-jest with @babel/preset-typescript\n" + cause
	case extension == ".jsx" || strings.Contains(cause, "jsx"):
		return "Jest has no transform for JSX: set up babel-jest with @babel/preset-react\n" + cause
	case file.module.ESModule && !isNativeModule(file.Source()):
		return `this is an ES module in a CommonJS package: set up babel-jest with @babel/preset-env, or set "type": "module" and scaffold afresh` + "\n" + cause
	}
	return cause
}
