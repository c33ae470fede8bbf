//go:build unix

package proc

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestMain(m *testing.M) {
	RunReaperIfAsked()
	if script := os.Getenv("PROC_TEST_PARENT"); script != "" {
		_, _ = new(Runner).Run(context.Background(), Spec{Shell: script, Stdout: os.Stdout})
		return
	}
	os.Exit(m.Run())
}

func newRunner(t *testing.T) *Runner {
	runner := new(Runner)
	t.Cleanup(func() { runner.Close() })
	return runner
}

func readPID(t *testing.T, from io.Reader) (pid int) {
	t.Helper()
	if _, err := fmt.Fscan(bufio.NewReader(from), &pid); err != nil {
		t.Fatal(err)
	}
	return pid
}

func runs(pid int) bool {
	return slices.ContainsFunc(runningProcesses(), func(e entry) bool { return e.pid == pid })
}

func TestStreamsAndExitCode(t *testing.T) {
	out, errs := new(strings.Builder), new(strings.Builder)
	code, err := newRunner(t).Run(t.Context(), Spec{Shell: `cat; echo "$A" >&2; exit 7`,
		Env: Overlay(nil, map[string]string{"A": "b"}), Stdin: strings.NewReader("in"), Stdout: out, Stderr: errs})
	if code != 7 || err != nil || out.String() != "in" || errs.String() != "b\n" {
		t.Fatal(code, err, out, errs)
	}
}

func TestProgramsResolveFromTheSpec(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{"ok": "#!/bin/sh\nexit 4", "crlf": "#!/bin/sh\r\n", "bare": "exit 4", "lost": "#!/no/such\n"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	for _, spec := range []Spec{{Argv: []string{"./ok"}, Dir: dir}, {Argv: []string{"ok"}, Env: []string{"PATH=" + dir}}} {
		if code, err := newRunner(t).Run(t.Context(), spec); code != 4 {
			t.Errorf("%v: %d, %v", spec, code, err)
		}
	}
	for program, want := range map[string]string{"ok": `write "./ok"`, "./crlf": "CRLF", "./bare": "#!", "./lost": "/no/such",
		"ls -l": "own element", "./none": "does not exist", "": "not on PATH"} {
		_, err := newRunner(t).Run(t.Context(), Spec{Argv: []string{program}, Dir: dir})
		if _, ok := errors.AsType[*StartError](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", program, err)
		}
	}
}

func TestEveryEndingTakesTheWholeTree(t *testing.T) {
	scripts := map[string]string{
		"child":         "sleep 60 & echo $!; wait",
		"deaf":          "trap '' TERM; sleep 60 & echo $!; wait",
		"another group": `exec bash -c 'set -m; sleep 60 & echo $!; wait'`,
	}
	for name, script := range scripts {
		for _, how := range []string{"stop", "cancel", "kill", "close"} {
			t.Run(name+"/"+how, func(t *testing.T) {
				t.Parallel()
				if _, err := exec.LookPath("bash"); err != nil && strings.Contains(script, "bash") {
					t.Skip("needs bash")
				}
				ctx, cancel := context.WithCancel(t.Context())
				defer cancel()
				runner := newRunner(t)
				reader, writer := io.Pipe()
				process, err := runner.Start(ctx, Spec{Shell: script, Stdout: writer})
				if err != nil {
					t.Fatal(err)
				}
				pid := readPID(t, reader)
				map[string]func(){"stop": process.Stop, "cancel": cancel, "kill": runner.KillAll, "close": func() { runner.Close() }}[how]()
				if code, err := process.Wait(); code != -1 || err == nil {
					t.Error(code, err)
				}
				awaitEnd(t, pid)
			})
		}
	}
}

func awaitEnd(t *testing.T, pid int) {
	t.Helper()
	for deadline := time.Now().Add(20 * time.Second); runs(pid); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("process %d still runs", pid)
		}
	}
}

func TestLeaderLeavesAChild(t *testing.T) {
	out := new(strings.Builder)
	code, err := newRunner(t).Run(t.Context(), Spec{Shell: "sleep 60 & echo $!", Stdout: out})
	if code != 0 || err != nil || runs(readPID(t, strings.NewReader(out.String()))) {
		t.Fatal(code, err, out)
	}
}

func TestKilledParentLeavesNoGrandchild(t *testing.T) {
	parent := exec.Command(os.Args[0])
	parent.Env = append(os.Environ(), "PROC_TEST_PARENT=sleep 0.3; sleep 60 & echo $!; wait")
	out, _ := parent.StdoutPipe()
	if err := parent.Start(); err != nil {
		t.Fatal(err)
	}
	pid := readPID(t, out)
	_ = parent.Process.Kill()
	_ = parent.Wait()
	awaitEnd(t, pid)
}

func TestOverflowStopsTheProcess(t *testing.T) {
	for _, script := range []string{"yes", "echo 12345678901"} {
		out := &Buffer{Limit: 10}
		_, err := newRunner(t).Run(t.Context(), Spec{Shell: script, Stdout: out})
		if kept, _ := out.Take(); !errors.Is(err, ErrOverflow) || len(kept) != 10 {
			t.Error(script, err, out)
		}
	}
}

func TestSignalDeath(t *testing.T) {
	_, err := newRunner(t).Run(t.Context(), Spec{Shell: "kill -KILL $$"})
	if death, ok := errors.AsType[*SignalError](err); !ok || death.Signal != syscall.SIGKILL {
		t.Fatal(err)
	}
}

type slowWriter struct{ strings.Builder }

func (w *slowWriter) Write(data []byte) (int, error) {
	time.Sleep(linger * 2)
	return w.Builder.Write(data)
}

func TestSlowWriterLosesNothing(t *testing.T) {
	out := &slowWriter{}
	_, err := newRunner(t).Run(t.Context(), Spec{Shell: "echo a; sleep 0.05; echo b", Stdout: out})
	if err != nil || out.String() != "a\nb\n" {
		t.Fatal(err, out)
	}
}

func TestTailStartsAtALine(t *testing.T) {
	tail := &Tail{Limit: 12}
	for i := range 100 {
		fmt.Fprintf(tail, "line %d\n", i)
	}
	if got := tail.String(); got != "line 99\n" {
		t.Fatalf("%q", got)
	}
}

func TestDaemonsEndWithTheRun(t *testing.T) {
	if _, err := exec.LookPath("setsid"); err != nil || runtime.GOOS != "linux" {
		t.Skip("needs Linux and setsid")
	}
	const daemon = `setsid sh -c 'sleep 60 >/dev/null 2>&1 & echo $!'`
	var out strings.Builder
	runner := newRunner(t)
	_, _ = runner.Run(t.Context(), Spec{Shell: daemon, Stdout: &out})
	pid := readPID(t, strings.NewReader(out.String()))
	if !runs(pid) {
		t.Fatal("a daemon must outlive its case, for teardown to stop it")
	}
	if runner.Close(); runs(pid) {
		t.Error("the daemon outlived the run")
	}

	parent := exec.Command(os.Args[0])
	parent.Env = append(os.Environ(), "PROC_TEST_PARENT="+daemon+"; sleep 60")
	pipe, _ := parent.StdoutPipe()
	if err := parent.Start(); err != nil {
		t.Fatal(err)
	}
	pid = readPID(t, pipe)
	_ = parent.Process.Kill()
	_ = parent.Wait()
	awaitEnd(t, pid)
}

func TestBufferKeepsLargeOutputOutOfMemory(t *testing.T) {
	text := strings.Repeat("0123456789", heldInMemory/3)
	for _, folder := range []string{t.TempDir(), "/no/such/folder"} {
		t.Setenv("TMPDIR", folder)
		for _, limit := range []int{len(text), len(text) - 1} {
			buffer := &Buffer{Limit: limit}
			_, err := io.Copy(buffer, io.LimitReader(strings.NewReader(text), int64(len(text))))
			if !buffer.noDisk && len(buffer.latest) > heldInMemory {
				t.Error("bytes in memory:", len(buffer.latest))
			}
			got, lost := buffer.Take()
			if whole := limit == len(text); lost != nil || whole != (err == nil) || whole != (got == text) || got == "" || !strings.HasPrefix(text, got) {
				t.Error(folder, limit, len(got), err, lost)
			}
		}
		if left, _ := os.ReadDir(folder); len(left) > 0 {
			t.Error("left behind:", left)
		}
	}
}
