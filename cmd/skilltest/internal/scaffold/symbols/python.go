package symbols

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"strings"

	"skilltest/dsl/skill"
	"skilltest/runtime/proc"
)

//go:embed python.py
var pythonReader string

// StandardLibrary describes an interpreter's own modules.
type StandardLibrary struct {
	Dir   string   `json:"dir"`
	Names []string `json:"names"`
}

// ReadPython parses files with the interpreter's own parser, in one process.
func ReadPython(ctx context.Context, runner *proc.Runner, python string, paths []string, private bool) ([]Module, StandardLibrary, error) {
	var reply struct {
		Modules []Module        `json:"modules"`
		Library StandardLibrary `json:"library"`
	}
	request, err := json.Marshal(map[string]any{"paths": paths, "private": private, "max_bytes": skill.MaxFileSize})
	if err != nil {
		return nil, reply.Library, err
	}
	var stdout bytes.Buffer
	stderr := &proc.Tail{Limit: 2 << 10}
	// -I and -S keep the user's files, such as an ast.py or a sitecustomize.py, from being imported.
	argv := []string{python, "-I", "-S", "-B", "-c", pythonReader}
	code, err := runner.Run(ctx, proc.Spec{Argv: argv, Stdin: bytes.NewReader(request), Stdout: &stdout, Stderr: stderr})
	if err != nil {
		return nil, reply.Library, err
	}
	if code != 0 || json.Unmarshal(stdout.Bytes(), &reply) != nil || len(reply.Modules) != len(paths) {
		return nil, reply.Library, fmt.Errorf("%s could not parse the files (exit code %d); Python 3.9 or later is needed\n%s",
			python, code, strings.TrimSpace(stderr.String()))
	}
	for i := range reply.Modules {
		reply.Modules[i].Path = paths[i]
	}
	return reply.Modules, reply.Library, nil
}
