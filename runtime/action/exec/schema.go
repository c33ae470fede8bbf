package exec

import (
	"errors"
	"strings"
	"time"

	"skilltest/dsl"
)

const (
	defaultTimeout  = 2 * time.Minute
	defaultMaxBytes = 64 << 20
)

// Schema describes the exec block.
func (*Action) Schema() *dsl.ActionSchema {
	return &dsl.ActionSchema{
		Schema: dsl.Schema{
			Name: "exec",
			Doc:  "Runs a program or a shell script, and waits for it to exit.",
			Attrs: []dsl.Attr{
				{Name: "command", Type: dsl.Strings, Check: dsl.CheckCommand, Doc: "The program and its arguments, passed as they are, with no shell."},
				{Name: "shell", Type: dsl.Shell, Check: checkScript, Doc: "A script for `/bin/sh`, or `cmd.exe` on Windows. Pass saved values through `env`."},
				{Name: "dir", Type: dsl.Path, Doc: "Where it runs, and where `files` are looked for. Default: the folder of this file."},
				{Name: "env", Type: dsl.TextMap, Check: dsl.CheckEnvironment, Doc: "Environment variables to add to skilltest's own."},
				{Name: "stdin", Type: dsl.String, Doc: "The program's input. Default: none."},
				{Name: "max_bytes", Type: dsl.Int, Check: dsl.CheckPositive, Doc: "The most that it may write to stdout, and to stderr; more is an error. Default: 64 MiB."},
			},
			Exclusive: [][]string{{"command", "shell"}},
			NeedsOne:  []string{"command", "shell"},
		},
		Timeout: defaultTimeout,
		Values:  []string{"exit_code", "stdout", "stderr", "files"},
		Success: "exit_code",
	}
}

func checkScript(value any) error {
	if script, _ := value.(string); strings.TrimSpace(script) == "" {
		return errors.New("it is empty, and so would always pass")
	}
	return nil
}
