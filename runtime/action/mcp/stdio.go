package mcp

import (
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
	return &sdk.IOTransport{Reader: l.output, Writer: l.input, MaxLineLength: l.maxBytes}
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
