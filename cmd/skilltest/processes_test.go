package main

import (
	"os"
	"os/exec"
	goruntime "runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestExec(t *testing.T)    { runShellScripts(t, "exec") }
func TestService(t *testing.T) { runShellScripts(t, "service") }
func TestFaults(t *testing.T)  { runShellScripts(t, "faults") }

func TestCurlLinesRepeatTheRequest(t *testing.T) {
	_, err := exec.LookPath("curl")
	requireTool(t, "curl", err == nil)
	runShellScripts(t, "curl")
}

func TestJSONServer(t *testing.T) {
	_, err := exec.LookPath("json-server")
	requireTool(t, "json-server", err == nil)
	runShellScripts(t, "json-server")
}

func TestFastAPI(t *testing.T) {
	requireTool(t, "FastAPI and uvicorn", exec.Command("/usr/bin/python3", "-c", "import fastapi, uvicorn, multipart").Run() == nil)
	runShellScripts(t, "fastapi")
}

func runShellScripts(t *testing.T, area string) {
	if goruntime.GOOS == "windows" {
		t.Skip("these scripts need a POSIX shell")
	}
	runScripts(t, area, startWireServers, wireCommands())
}

// goneCommand is `gone FILE`: each process whose id is in the file ends soon.
func goneCommand(ts *testscript.TestScript, _ bool, args []string) {
	ids := strings.Fields(ts.ReadFile(args[0]))
	if len(ids) == 0 {
		ts.Fatalf("%s names no process", args[0])
	}
	deadline := time.Now().Add(20 * time.Second)
	for _, id := range ids {
		for stillRuns(id) {
			if time.Sleep(10 * time.Millisecond); time.Now().After(deadline) {
				ts.Fatalf("process %s still runs", id)
			}
		}
	}
}

func stillRuns(id string) bool {
	pid, _ := strconv.Atoi(id)
	process, err := os.FindProcess(pid)
	stat, _ := os.ReadFile("/proc/" + id + "/stat")
	return err == nil && process.Signal(syscall.Signal(0)) == nil && !strings.Contains(string(stat), ") Z ")
}
