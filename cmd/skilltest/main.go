// Command skilltest tests AI agent skills and the scripts and APIs around them.
package main

import (
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/spf13/cobra"

	"skilltest/runtime/proc"
)

func main() {
	proc.RunReaperIfAsked()
	paceCollector()
	// A reader who leaves must not end the run before its teardown. Children would inherit an ignored signal.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	forgetLinkedWorkingDir()
	cmd, err := newRootCommand().ExecuteC()
	os.Exit(reportError(cmd, err))
}

// forgetLinkedWorkingDir gives the working directory its real name. Under the one that a shell
// keeps after following a link, it would lose its repository and each skilltest.hcl above it.
func forgetLinkedWorkingDir() {
	if dir, err := filepath.EvalSymlinks(os.Getenv("PWD")); err == nil && filepath.IsAbs(dir) {
		_ = os.Setenv("PWD", dir)
	}
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "skilltest",
		Short:         "Test AI agent skills, and the scripts and APIs around them",
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(suggestFlag)
	addCommands(root)
	return root
}
