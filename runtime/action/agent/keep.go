package agent

import (
	"os"
	"path/filepath"
	"slices"

	"skilltest/runtime/action/agent/workspace"
)

// keptNames are what --keep leaves. The rest of a trial's folder holds the host's settings and login.
func keptNames() []string { return []string{"workspace", "transcript.txt", "stdout.txt", "stderr.txt"} }

func (t *trial) keepOutput(w *workspace.Workspace) func(stdout, stderr string) {
	var printed, complained string
	return func(stdout, stderr string) {
		printed, complained = printed+stdout, complained+stderr
		t.keepFile(w, "stdout.txt", printed)
		t.keepFile(w, "stderr.txt", complained)
	}
}

func (t *trial) keepFile(w *workspace.Workspace, name, text string) {
	path := filepath.Join(w.Root, name)
	_ = os.Remove(path) // the agent may have left a link there
	if err := os.WriteFile(path, []byte(t.options.Masker.Mask(text)), 0o600); err != nil {
		t.note(err.Error())
	}
}

// keep leaves the workspace to look at, rebuilt if the trial is a reused one, and returns what tidies around it.
func (t *trial) keep() (tidy func()) {
	w, err := t.files.Workspace()
	if err != nil {
		t.note(err.Error())
		return t.files.Close
	}
	t.note("kept in " + w.Root)
	return func() {
		t.keepFile(w, "transcript.txt", t.record.Full())
		entries, _ := os.ReadDir(w.Root)
		for _, entry := range entries {
			if !slices.Contains(keptNames(), entry.Name()) {
				_ = os.RemoveAll(filepath.Join(w.Root, entry.Name()))
			}
		}
	}
}
