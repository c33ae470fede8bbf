package proc

import (
	"bufio"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// StartError says why a program could not be started, and what may help.
type StartError struct {
	Program, Reason, Hint string
	cause                 error
}

func (e *StartError) Error() string {
	message := fmt.Sprintf("cannot start %q: %s", e.Program, e.Reason)
	if e.Hint != "" {
		message += "; " + e.Hint
	}
	return message
}

func (e *StartError) Unwrap() error { return e.cause }

func command(spec Spec) (*exec.Cmd, error) {
	dir, err := filepath.Abs(spec.Dir)
	if err != nil {
		return nil, err
	}
	var cmd *exec.Cmd
	if len(spec.Argv) > 0 {
		cmd, err = resolve(spec.Argv, dir, spec.Env)
	} else if spec.Shell != "" {
		cmd, err = shellCommand(spec.Shell)
	} else {
		err = &StartError{Reason: "the command is empty"}
	}
	if err != nil {
		return nil, err
	}
	cmd.Dir, cmd.Env = dir, spec.Env
	if _, inherited := lookupEnv(spec.Env, "PWD"); inherited && spec.Env != nil {
		cmd.Env = append(slices.Clip(spec.Env), "PWD="+dir)
	}
	return cmd, nil
}

func resolve(argv []string, dir string, env []string) (*exec.Cmd, error) {
	path, err := LookPath(argv[0], dir, env)
	if err != nil {
		return nil, err
	}
	return programCommand(path, argv)
}

// LookPath finds a program as Start does: a path from dir, a bare name on env's
// PATH or, where env has none, on skilltest's. The error is a *StartError.
func LookPath(program, dir string, env []string) (string, error) {
	if filepath.Base(program) != program && program != "" {
		path, err := exec.LookPath(from(dir, program))
		if err != nil {
			return "", explainPath(program, dir, err)
		}
		return path, nil
	}
	folders, given := lookupEnv(env, "PATH")
	if !given {
		folders = os.Getenv("PATH")
	}
	for _, folder := range filepath.SplitList(folders) {
		if path, err := exec.LookPath(from(dir, filepath.Join(folder, program))); err == nil {
			return path, nil
		}
	}
	return "", &StartError{program, "it is not on PATH", missingHint(program, dir), exec.ErrNotFound}
}

func from(dir, path string) string {
	if !filepath.IsAbs(path) {
		path, _ = filepath.Abs(filepath.Join(dir, path))
	}
	return path
}

func missingHint(program, dir string) string {
	if info, err := os.Stat(from(dir, program)); err == nil && !info.IsDir() {
		return fmt.Sprintf("for the file in %s, write %q", dir, "./"+program)
	}
	if strings.Contains(program, " ") {
		return "give each argument as its own element of the list, or use shell"
	}
	return "install it, or give its path"
}

func explainPath(program, dir string, err error) error {
	failure := &StartError{Program: program, Reason: errors.Unwrap(err).Error(), cause: err}
	switch {
	case errors.Is(err, fs.ErrPermission):
		failure.Reason, failure.Hint = "it is not executable", "run chmod +x on it, or name its interpreter first"
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, exec.ErrNotFound):
		failure.Reason = from(dir, program) + " does not exist"
		if strings.Contains(program, " ") {
			failure.Hint = missingHint(program, dir)
		}
	}
	return failure
}

// explainStart names the cause, where the system blames the program for a missing folder or interpreter.
func explainStart(cmd *exec.Cmd, err error) error {
	failure := &StartError{Program: cmd.Args[0], Reason: err.Error(), cause: err}
	info, dirErr := os.Stat(cmd.Dir)
	switch {
	case dirErr != nil || !info.IsDir():
		failure.Reason = "its dir, " + cmd.Dir + ", is not a folder"
	case errors.Is(err, syscall.ENOEXEC):
		failure.Reason = "it is not a program for this system"
		failure.Hint = "a script must start with #! and no byte order mark, or have its interpreter named first"
	case errors.Is(err, syscall.E2BIG):
		failure.Reason, failure.Hint = "its arguments or environment are too long", "pass large values on stdin"
	case errors.Is(err, syscall.EINVAL):
		failure.Reason = "an argument holds a NUL byte"
	case errors.Is(err, fs.ErrNotExist):
		explainInterpreter(failure, cmd.Path)
	}
	return failure
}

func explainInterpreter(failure *StartError, script string) {
	file, err := os.Open(script)
	if err != nil {
		return
	}
	defer file.Close()
	line, _ := bufio.NewReader(file).ReadSlice('\n')
	interpreter, isScript := strings.CutPrefix(string(line), "#!")
	switch {
	case !isScript:
	case strings.HasSuffix(interpreter, "\r\n"):
		failure.Reason, failure.Hint = "its #! line ends with CRLF", "save it with LF line endings"
	default:
		failure.Reason = "its interpreter, " + strings.TrimSpace(interpreter) + ", does not exist"
	}
}
