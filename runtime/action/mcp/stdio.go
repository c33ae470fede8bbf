package mcp

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"skilltest/runtime/proc"
)

// exitGrace is how long a server has to exit once its input has ended.
const exitGrace = 500 * time.Millisecond

// stdioLink is a server process and the pipes to it.
type stdioLink struct {
	process  *proc.Process
	input    *os.File
	output   *io.PipeReader
	maxBytes int
}

func startProcess(runner *proc.Runner, endpoint Endpoint, maxBytes int, stderr io.Writer) (*stdioLink, error) {
	stdin, input, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer stdin.Close()
	output, stdout := io.Pipe()
	// The process outlives the case that first needs it.
	process, err := runner.Start(context.Background(), proc.Spec{
		Argv: endpoint.Command, Dir: endpoint.Dir, Env: proc.Overlay(nil, endpoint.Env),
		Stdin: stdin, Stdout: stdout, Stderr: stderr,
	})
	if err != nil {
		input.Close()
		return nil, err
	}
	go func() {
		<-process.Done()
		stdout.Close()
	}()
	return &stdioLink{process: process, input: input, output: output, maxBytes: maxBytes}, nil
}

func (l *stdioLink) transport() sdk.Transport {
	return &sdk.IOTransport{Reader: l.output, Writer: &queuedWriter{File: l.input}, MaxLineLength: l.maxBytes}
}

func (l *stdioLink) explain(err error) error {
	if _, garbled := errors.AsType[*json.SyntaxError](err); garbled {
		return fmt.Errorf("its stdout holds something other than MCP messages; a server must log to stderr (%w)", err)
	}
	if strings.Contains(err.Error(), "maximum line length") { // the SDK does not export this error
		return tooLarge(l.maxBytes)
	}
	if !l.exitsSoon() {
		return err
	}
	code, waitErr := l.process.Wait()
	if _, signalled := errors.AsType[*proc.SignalError](waitErr); signalled {
		return fmt.Errorf("it was %w", waitErr)
	}
	if waitErr == nil && (code != 0 || errors.Is(err, io.EOF)) {
		return fmt.Errorf("it exited with code %d", code)
	}
	return err
}

func (l *stdioLink) exitsSoon() bool {
	select {
	case <-l.process.Done():
		return true
	case <-time.After(exitGrace):
		return false
	}
}

// close follows the protocol's order: end the input, wait, then signal.
func (l *stdioLink) close() {
	l.input.Close()
	l.exitsSoon()
	l.output.Close()
	l.process.Stop()
}

// queuedWriter never blocks, because the SDK cannot time out a write to a server
// that has stopped reading. The SDK makes one write at a time.
type queuedWriter struct {
	*os.File
	last chan struct{} // closed when the latest write is done
}

func (w *queuedWriter) Write(data []byte) (int, error) {
	previous, done, message := w.last, make(chan struct{}), bytes.Clone(data)
	w.last = done
	go func() {
		defer close(done)
		if previous != nil {
			<-previous
		}
		_, _ = w.File.Write(message) // the call then ends at the server's exit, or at its time-out
	}()
	return len(data), nil
}
