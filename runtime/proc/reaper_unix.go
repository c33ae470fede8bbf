//go:build unix

package proc

import (
	"bufio"
	"crypto/rand"
	"io"
	"maps"
	"os"
	"os/exec"
	"strconv"
	"strings"
)

// reaperFlag is a flag so that a test binary that does not know it exits, and does not run its tests.
const reaperFlag = "--reap-orphans"

const markPrefix = "SKILLTEST_RUN_"

// reaper is this binary run again. It is told which trees are alive, and kills
// them when its input ends, which also happens when skilltest is killed.
type reaper struct {
	input io.WriteCloser
	// mark is in the environment of all that the run starts. It finds a daemon that has left its tree.
	mark string
}

// RunReaperIfAsked never returns in a process that was started as the reaper.
// Call it first in main, and in the TestMain of a test that needs the reaper.
func RunReaperIfAsked() {
	if len(os.Args) != 3 || os.Args[1] != reaperFlag || !strings.HasPrefix(os.Args[2], markPrefix) {
		return
	}
	alive := map[int]bool{}
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		if pid, _ := strconv.Atoi(lines.Text()); pid > 1 {
			alive[pid] = true
		} else {
			delete(alive, -pid)
		}
	}
	if maps.Copy(alive, markedGroups(os.Args[2])); len(alive) > 0 {
		(&tree{groups: alive}).kill()
	}
	os.Exit(0)
}

// start may fail quietly: only a run that is killed outright depends on the reaper.
func (r *reaper) start() {
	r.mark = markPrefix + rand.Text() + "=1"
	self, err := os.Executable()
	if err != nil {
		return
	}
	cmd := &exec.Cmd{Path: self, Args: []string{self, reaperFlag, r.mark}, Dir: "/"}
	input, err := cmd.StdinPipe()
	if err != nil {
		return
	}
	if _, err := startTree(cmd); err == nil {
		r.input = input
		go func() { _ = cmd.Wait() }()
	}
}

func (r *reaper) label(cmd *exec.Cmd) { cmd.Env = append(cmd.Environ(), r.mark) }

func (r *reaper) watch(pid int)  { r.tell(pid) }
func (r *reaper) forget(pid int) { r.tell(-pid) }

func (r *reaper) tell(number int) {
	if r.input != nil {
		_, _ = io.WriteString(r.input, strconv.Itoa(number)+"\n")
	}
}

// dismiss ends the daemons that are left, and then the reaper.
func (r *reaper) dismiss() {
	if r.mark != "" {
		(&tree{groups: markedGroups(r.mark)}).end(stopGrace)
	}
	if r.input != nil {
		r.input.Close()
	}
}
