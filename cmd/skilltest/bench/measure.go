package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const shownOutput = 1500

// job is a generated input, ready to run. Its folder holds input/, state/ and output.txt.
type job struct {
	command
	dir     string
	samples []sample
	err     error // why it has no figure
}

type sample struct {
	elapsed time.Duration
	peak    int64
	exit    int
}

// newJob generates an input in a folder of that name, and prepares it.
func (b *bench) newJob(ctx context.Context, name string, generate generator, n int, flip bool) *job {
	j := &job{dir: filepath.Join(b.root, name)}
	in := &input{dir: filepath.Join(j.dir, "input"), n: n, flip: flip, server: b.server}
	in.err = cmp.Or(os.RemoveAll(j.dir), os.MkdirAll(in.dir, 0o755))
	j.command = generate(in)
	in.write("../command.txt", strings.Join(b.resolve(j.argv), " ")+"\n")
	j.err = in.err
	for _, argv := range j.prepare {
		if j.err == nil {
			_, j.err = b.runChecked(ctx, j, command{argv: argv})
		}
	}
	return j
}

func (b *bench) resolve(argv []string) []string {
	return append([]string{cmp.Or(b.programs[argv[0]], argv[0])}, argv[1:]...)
}

// run starts one whole process, with none of the user's settings or proxies.
func (b *bench) run(ctx context.Context, j *job, c command) (s sample, err error) {
	argv := append([]string{b.programs["stopwatch"], filepath.Join(j.dir, "output.txt")}, b.resolve(c.argv)...)
	if c.offline {
		argv = append(offlinePrefix(), argv...)
	}
	state := filepath.Join(j.dir, "state")
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Dir, cmd.Stderr = filepath.Join(j.dir, "input"), os.Stderr
	cmd.Env = []string{"HOME=" + state, "SKILLTEST_HOME=" + state, "PROMPTFOO_DISABLE_TELEMETRY=1", "PROMPTFOO_DISABLE_UPDATE=1"}
	for _, name := range []string{"PATH", "TMPDIR", "TEMP", "SystemRoot", "GOGC", "GOMAXPROCS"} {
		if value, set := os.LookupEnv(name); set {
			cmd.Env = append(cmd.Env, name+"="+value)
		}
	}
	if err := os.MkdirAll(state, 0o755); err != nil {
		return s, err
	}
	figures, err := cmd.Output()
	if err == nil {
		_, err = fmt.Sscan(string(figures), &s.elapsed, &s.peak, &s.exit)
	}
	return s, err
}

func offlinePrefix() []string { return []string{"unshare", "--net", "--map-root-user"} }

func (b *bench) runChecked(ctx context.Context, j *job, c command) (sample, error) {
	s, err := b.run(ctx, j, c)
	if err == nil && s.exit != c.exit {
		err = fmt.Errorf("%s: exit code %d, want %d\n%s", strings.Join(c.argv, " "), s.exit, c.exit, j.outputTail())
	}
	return s, err
}

func (j *job) output() string {
	data, _ := os.ReadFile(filepath.Join(j.dir, "output.txt")) // absent if the process never started
	return string(data)
}

func (j *job) outputTail() string {
	output := j.output()
	return output[max(len(output)-shownOutput, 0):]
}

// measure adds a sample, if the process did all its work.
func (b *bench) measure(ctx context.Context, j *job) {
	if j.err == nil && !j.keepState {
		j.err = os.RemoveAll(filepath.Join(j.dir, "state"))
	}
	if j.err == nil && j.reset != "" {
		j.err = os.RemoveAll(filepath.Join(j.dir, "input", j.reset))
	}
	if j.err != nil {
		return
	}
	b.server.requests.Store(0)
	s, err := b.runChecked(ctx, j, j.command)
	switch requests := int(b.server.requests.Load()); {
	case err != nil:
		j.err = err
	case requests != j.requests:
		j.err = fmt.Errorf("the server got %d requests, want %d", requests, j.requests)
	case j.shows != "" && !strings.Contains(j.output(), j.shows):
		j.err = fmt.Errorf("the output lacks %q\n%s", j.shows, j.outputTail())
	default:
		j.samples = append(j.samples, s)
	}
}

// median gives the middle time, and the middle peak.
func (j *job) median() sample {
	var times []time.Duration
	var peaks []int64
	for _, s := range j.samples {
		times, peaks = append(times, s.elapsed), append(peaks, s.peak)
	}
	return sample{elapsed: middle(times), peak: middle(peaks)}
}

func middle[T ~int64](values []T) T {
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}
