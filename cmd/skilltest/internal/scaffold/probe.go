package scaffold

import (
	"context"
	"os"
	"runtime/debug"

	"skilltest/cmd/skilltest/internal/scaffold/symbols"
	"skilltest/runtime/proc"
)

// The JavaScript parser recurses without a limit, and Go cannot recover from a
// full stack. So a file that is large enough to fill it is first parsed in a
// process of its own, which has a small one. That also bounds the time, which
// grows with the square of the depth.
const (
	// ProbeFlag is the hidden flag of the command that calls Probe.
	ProbeFlag   = "probe"
	probedBytes = 16 << 10
	probeStack  = 16 << 20
)

// Probe parses a file, and crashes the process if it is nested too deeply.
func Probe(path string) {
	debug.SetMaxStack(probeStack)
	symbols.ReadJavaScript(path, true)
}

func (p *Project) readJavaScript(ctx context.Context, path string) symbols.Module {
	if info, err := os.Stat(path); err == nil && info.Size() > probedBytes {
		if message := p.probe(ctx, path); message != "" {
			return symbols.Module{Path: path, Fault: &symbols.Fault{Message: message}}
		}
	}
	return symbols.ReadJavaScript(path, p.options.Private)
}

func (p *Project) probe(ctx context.Context, path string) (fault string) {
	self, err := os.Executable()
	if err != nil {
		return err.Error()
	}
	code, err := p.runner.Run(ctx, proc.Spec{Argv: []string{self, "scaffold", "--" + ProbeFlag, path}})
	switch {
	case err != nil:
		return err.Error()
	case code != 0:
		return "the file is nested too deeply to parse"
	}
	return ""
}
