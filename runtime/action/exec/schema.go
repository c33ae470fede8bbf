package exec

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"skilltest/dsl"
	"skilltest/matchers"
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
				{Name: "command", Type: dsl.Strings, Check: checkCommand, Doc: "The program and its arguments, passed as they are, with no shell."},
				{Name: "shell", Type: dsl.Shell, Check: checkScript, Doc: "A script for `/bin/sh`, or `cmd.exe` on Windows. Pass saved values through `env`."},
				{Name: "dir", Type: dsl.Path, Doc: "Where it runs, and where `files` are looked for. Default: the folder of this file."},
				{Name: "env", Type: dsl.TextMap, Check: checkEnv, Doc: "Environment variables to add to skilltest's own."},
				{Name: "stdin", Type: dsl.String, Doc: "The program's input. Default: none."},
				{Name: "max_bytes", Type: dsl.Int, Check: checkPositive, Doc: "The most that it may write to stdout, and to stderr; more is an error. Default: 64 MiB."},
			},
			Exclusive: [][]string{{"command", "shell"}},
			NeedsOne:  []string{"command", "shell"},
		},
		Timeout: defaultTimeout,
		Values:  []string{"exit_code", "stdout", "stderr", "files"},
		Success: "exit_code",
	}
}

func checkCommand(value any) error {
	if argv, _ := value.([]string); len(argv) == 0 || argv[0] == "" {
		return errors.New("it must start with a program")
	}
	return nil
}

func checkScript(value any) error {
	if script, _ := value.(string); strings.TrimSpace(script) == "" {
		return errors.New("it is empty, and so would always pass")
	}
	return nil
}

func checkEnv(value any) error {
	env, _ := value.(*matchers.Object)
	for name, value := range env.All {
		if _, isText := value.(string); !isText {
			return fmt.Errorf("%s must be one string, not a list", name)
		}
		if name == "" || strings.ContainsAny(name, "=\x00") {
			return fmt.Errorf("%q cannot be the name of an environment variable", name)
		}
	}
	return nil
}

func checkPositive(value any) error {
	if n, _ := value.(int); n <= 0 {
		return errors.New("it must be above zero")
	}
	return nil
}
