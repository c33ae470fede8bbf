package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"skilltest/runtime/gate"
	"skilltest/runtime/proc"
)

// interruptible returns a context that ends at the first signal, which leaves
// time for teardown and reports. A second one ends the program at once.
func interruptible(runner *proc.Runner) (ctx context.Context, stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	go func() {
		for range signals {
			if ctx.Err() != nil {
				runner.KillAll()
				os.Exit(gate.ExitInterrupted)
			}
			cancel()
			fmt.Fprintln(os.Stderr, "\nInterrupted: running teardown. Interrupt again to stop at once.")
		}
	}()
	return ctx, func() {
		signal.Stop(signals)
		close(signals)
		cancel()
	}
}
