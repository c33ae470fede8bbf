package proc

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"reflect"
	"sync"
	"sync/atomic"
	"time"
)

// streams are a process's pipes. os/exec's own would hide the leader's exit
// for as long as any child holds them open.
type streams struct {
	childEnds []*os.File
	input     *os.File
	source    io.Reader
	outputs   []output
	drained   chan struct{}
	failure   atomic.Pointer[error]
}

type output struct {
	pipe *os.File
	to   io.Writer
}

func connect(cmd *exec.Cmd, spec Spec) (*streams, error) {
	s := &streams{drained: make(chan struct{})}
	var inErr, outErr, errErr error
	cmd.Stdin, inErr = s.addInput(spec.Stdin)
	cmd.Stdout, outErr = s.addOutput(spec.Stdout)
	if spec.Stdout != nil && reflect.ValueOf(spec.Stdout).Comparable() && spec.Stdout == spec.Stderr {
		cmd.Stderr = cmd.Stdout // one pipe keeps the two in order
	} else {
		cmd.Stderr, errErr = s.addOutput(spec.Stderr)
	}
	if err := errors.Join(inErr, outErr, errErr); err != nil {
		s.abandon()
		return nil, err
	}
	return s, nil
}

func (s *streams) addInput(source io.Reader) (io.Reader, error) {
	if _, isFile := source.(*os.File); isFile || source == nil {
		return source, nil
	}
	childEnd, pipe, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	s.childEnds, s.input, s.source = append(s.childEnds, childEnd), pipe, source
	return childEnd, nil
}

func (s *streams) addOutput(to io.Writer) (io.Writer, error) {
	if _, isFile := to.(*os.File); isFile || to == nil {
		return to, nil
	}
	pipe, childEnd, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	s.childEnds, s.outputs = append(s.childEnds, childEnd), append(s.outputs, output{pipe, to})
	return childEnd, nil
}

// pump starts the copying, and calls stop if a writer fails.
func (s *streams) pump(stop func(error)) {
	s.closeChildEnds()
	if s.input != nil {
		go func() {
			_, _ = io.Copy(s.input, s.source) // a program need not read its input
			s.input.Close()
		}()
	}
	var copying sync.WaitGroup
	for _, out := range s.outputs {
		copying.Go(func() {
			if err := out.copy(); err != nil {
				s.failure.CompareAndSwap(nil, &err)
				stop(err)
			}
		})
	}
	go func() {
		copying.Wait()
		close(s.drained)
	}()
}

func (o output) copy() error {
	defer o.pipe.Close()
	_, err := io.Copy(o.to, o.pipe)
	if !errors.Is(err, os.ErrDeadlineExceeded) {
		return err
	}
	// A daemon holds the pipe open, or the writer was slow. One read takes all that a pipe holds.
	_ = o.pipe.SetReadDeadline(time.Now().Add(linger))
	rest := make([]byte, 1<<20)
	if n, _ := o.pipe.Read(rest); n > 0 {
		_, err = o.to.Write(rest[:n])
		return err
	}
	return nil
}

// finish waits for the output that the ended tree left in the pipes.
func (s *streams) finish() error {
	if s.input != nil {
		s.input.Close()
	}
	for _, out := range s.outputs {
		_ = out.pipe.SetReadDeadline(time.Now()) // fails if the pipe has already ended
	}
	<-s.drained
	if err := s.failure.Load(); err != nil {
		return *err
	}
	return nil
}

func (s *streams) closeChildEnds() {
	for _, file := range s.childEnds {
		file.Close()
	}
}

func (s *streams) abandon() {
	s.closeChildEnds()
	if s.input != nil {
		s.input.Close()
	}
	for _, out := range s.outputs {
		out.pipe.Close()
	}
}
