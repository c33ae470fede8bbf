// Command stopwatch runs a command, and prints its nanoseconds, peak bytes and
// exit code. It is a program of its own because Linux starts a child's peak
// memory at its parent's, and the benchmark's own process is large.
package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"time"
)

func main() {
	if len(os.Args) < 3 {
		log.Fatal("usage: stopwatch OUTPUT-FILE PROGRAM [ARG...]")
	}
	output, err := os.Create(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	cmd := exec.Command(os.Args[2], os.Args[3:]...)
	cmd.Stdout, cmd.Stderr = output, output
	started := time.Now()
	err = cmd.Run()
	elapsed := time.Since(started)
	if cmd.ProcessState == nil {
		log.Fatal(err)
	}
	fmt.Println(elapsed.Nanoseconds(), peakBytes(cmd.ProcessState), cmd.ProcessState.ExitCode())
}
