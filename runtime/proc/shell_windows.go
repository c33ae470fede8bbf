package proc

import (
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"

	"golang.org/x/sys/windows"
)

// shellCommand joins lines with &, because cmd.exe would silently drop all but the first.
func shellCommand(script string) (*exec.Cmd, error) {
	system, err := windows.GetSystemDirectory()
	if err != nil {
		return nil, err
	}
	var lines []string
	for line := range strings.Lines(script) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	line := `cmd.exe /e:on /v:off /d /s /c "` + strings.Join(lines, "& ") + `"`
	return &exec.Cmd{Path: filepath.Join(system, "cmd.exe"), Args: []string{"cmd.exe"},
		SysProcAttr: &syscall.SysProcAttr{CmdLine: line}}, nil
}

func programCommand(path string, argv []string) (*exec.Cmd, error) {
	if extension := strings.ToLower(filepath.Ext(path)); extension != ".cmd" && extension != ".bat" {
		return &exec.Cmd{Path: path, Args: argv}, nil
	}
	words := []string{`"` + path + `"`}
	for _, argument := range argv[1:] {
		if strings.ContainsAny(argument, "\r\n") {
			return nil, &StartError{Program: argv[0], Reason: "a batch file cannot take an argument with a line break"}
		}
		words = append(words, batchQuote(argument))
	}
	return shellCommand(strings.Join(words, " "))
}

// batchQuote keeps an argument data for cmd.exe, which reads a batch file's
// arguments as script. An empty slice of %cd% after each % stops expansion.
func batchQuote(argument string) string {
	var quoted strings.Builder
	slashes := 0
	for _, r := range argument {
		switch r {
		case '"':
			quoted.WriteString(strings.Repeat(`\`, slashes) + `"`)
		case '%':
			quoted.WriteString("%%cd:~,")
		}
		if slashes++; r != '\\' {
			slashes = 0
		}
		quoted.WriteRune(r)
	}
	return `"` + quoted.String() + strings.Repeat(`\`, slashes) + `"`
}
