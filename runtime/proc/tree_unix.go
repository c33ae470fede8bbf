//go:build unix

package proc

import (
	"fmt"
	"os/exec"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// tree is a session of its own, and the groups that its members started.
type tree struct {
	mu     sync.Mutex
	groups map[int]bool
}

// entry is a line of the system's table of processes.
type entry struct{ pid, parent, group int }

func newTree(leader int) *tree { return &tree{groups: map[int]bool{leader: true}} }

func startTree(cmd *exec.Cmd) (*tree, error) {
	// Without a terminal, Ctrl-C reaches skilltest alone, and a password prompt fails at once.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return newTree(cmd.Process.Pid), nil
}

func shellCommand(script string) (*exec.Cmd, error) {
	return &exec.Cmd{Path: "/bin/sh", Args: []string{"sh", "-c", script}}, nil
}

func programCommand(path string, argv []string) (*exec.Cmd, error) {
	return &exec.Cmd{Path: path, Args: argv}, nil
}

func signalName(signal syscall.Signal) string {
	return fmt.Sprintf("%s (%s)", unix.SignalName(signal), signal)
}

// end asks the tree to end, and kills what is left of it after grace.
func (t *tree) end(grace time.Duration) {
	if !t.signal(0) {
		return
	}
	t.survey()
	t.signal(syscall.SIGTERM)
	if !t.endsWithin(grace) {
		t.kill()
		t.endsWithin(grace)
	}
}

func (t *tree) kill() {
	t.survey()
	t.signal(syscall.SIGKILL)
}

func (t *tree) endsWithin(limit time.Duration) bool {
	deadline := time.Now().Add(limit)
	for pause := time.Millisecond / 2; time.Now().Before(deadline); pause = min(2*pause, 50*time.Millisecond) {
		time.Sleep(pause)
		if !t.signal(0) || !t.survey() {
			return true
		}
	}
	return false
}

// signal reports whether any process received it, zombies included.
func (t *tree) signal(signal syscall.Signal) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	for group := range t.groups {
		if syscall.Kill(-group, signal) != nil {
			delete(t.groups, group) // its id is free for a stranger now
		}
	}
	return len(t.groups) > 0
}

// survey adds the groups that descendants have moved to, and reports whether any member still runs.
func (t *tree) survey() bool {
	table := runningProcesses()
	t.mu.Lock()
	defer t.mu.Unlock()
	members := map[int]bool{}
	for known := -1; known != len(members); {
		known = len(members)
		for _, process := range table {
			if t.groups[process.group] || members[process.parent] {
				members[process.pid], t.groups[process.group] = true, true
			}
		}
	}
	return len(members) > 0 || len(table) == 0
}
