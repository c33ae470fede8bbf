// Package scaffold writes pytest and Jest skeletons for the functions of source files.
package scaffold

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	goruntime "runtime"
	"time"

	"golang.org/x/sync/errgroup"

	"skilltest/cmd/skilltest/internal/scaffold/symbols"
	"skilltest/runtime/proc"
)

// Options are the command's arguments.
type Options struct {
	Paths     []string
	Framework string // "" for both
	Out       string
	Templates string // a folder
	Python    string
	Private   bool
	Timeout   time.Duration // of one run of pytest or Jest
}

// Project is the source files that a command names, parsed.
type Project struct {
	Modules []symbols.Module

	options Options
	runner  *proc.Runner
	library symbols.StandardLibrary
}

// Read finds and parses the source files. One that cannot be parsed has a Fault.
func Read(ctx context.Context, runner *proc.Runner, options Options) (*Project, error) {
	if options.Framework != "" && options.Framework != Pytest && options.Framework != Jest {
		return nil, fmt.Errorf("--framework is %s or %s, not %q", Pytest, Jest, options.Framework)
	}
	paths, err := discover(options)
	if err != nil {
		return nil, err
	}
	p := &Project{Modules: make([]symbols.Module, len(paths)), options: options, runner: runner}
	var python []int
	var parsing errgroup.Group
	parsing.SetLimit(goruntime.GOMAXPROCS(0))
	for i, path := range paths {
		if frameworkOf(path) == Pytest {
			p.Modules[i].Path, python = path, append(python, i)
			continue
		}
		parsing.Go(func() error {
			p.Modules[i] = p.readJavaScript(ctx, path)
			return ctx.Err()
		})
	}
	if len(python) > 0 {
		parsing.Go(func() error { return p.readPython(ctx, python) })
	}
	return p, parsing.Wait()
}

// readPython fills in some of the modules. With no interpreter they get a fault, and the other language goes on.
func (p *Project) readPython(ctx context.Context, indexes []int) (err error) {
	paths := make([]string, len(indexes))
	for n, i := range indexes {
		paths[n] = p.Modules[i].Path
	}
	var modules []symbols.Module
	if p.options.Python, err = findPython(p.options.Python); err == nil {
		modules, p.library, err = symbols.ReadPython(ctx, p.runner, p.options.Python, paths, p.options.Private)
	}
	if len(indexes) == len(p.Modules) && err != nil {
		return err
	}
	for n, i := range indexes {
		if err != nil {
			p.Modules[i].Fault = &symbols.Fault{Message: err.Error()}
		} else {
			p.Modules[i] = modules[n]
		}
	}
	return ctx.Err()
}

func findPython(chosen string) (string, error) {
	if chosen != "" {
		return proc.LookPath(chosen, realDir("."), nil)
	}
	names := []string{"python3", "python"}
	if goruntime.GOOS == "windows" {
		names = []string{"python", "py"} // there, python3 only opens the app store
	}
	for _, name := range names {
		if path, err := proc.LookPath(name, "", nil); err == nil {
			return path, nil
		}
	}
	return "", errors.New("reading Python needs python3 on PATH, or --python")
}

// Shown gives a path as the user would type it.
func Shown(path string) string {
	if way := relative(realDir("."), path); filepath.IsLocal(way) {
		return way
	}
	return path
}
