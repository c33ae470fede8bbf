package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// build compiles the programs without cgo, apart from one that -skilltest names.
func (b *bench) build(ctx context.Context) error {
	bin := filepath.Join(b.root, "bin")
	argv := []string{"build", "-o", bin + string(filepath.Separator)}
	b.programs = map[string]string{}
	for name, path := range map[string]string{"skilltest": "", "floor": "/bench/floor", "stopwatch": "/bench/stopwatch"} {
		b.programs[name] = filepath.Join(bin, name)
		if name != "skilltest" || b.binary == "" {
			argv = append(argv, "skilltest/cmd/skilltest"+path)
		}
	}
	cmd := exec.CommandContext(ctx, "go", argv...)
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("cannot build; run the benchmark inside the repository: %w\n%s", err, output)
	}
	var err error
	if b.binary != "" {
		b.programs["skilltest"], err = filepath.Abs(b.binary)
	}
	return err
}

// findPeers keeps the peers that can run here, and says what became of each.
func (b *bench) findPeers(ctx context.Context) (notes []string) {
	var usable []string
	for _, peer := range b.peers {
		if _, err := exec.LookPath(peer); err != nil {
			notes = append(notes, peer+" is not on PATH")
			continue
		}
		version := command{argv: []string{peer, "--version"}, offline: peer == "promptfoo"}
		j := b.newJob(ctx, "versions/"+peer, func(*input) command { return version }, 0, false)
		if _, err := b.runChecked(ctx, j, version); err != nil {
			log.Printf("%s: %v", peer, err)
			notes = append(notes, peer+" did not start")
			continue
		}
		lines := strings.Split(strings.TrimSpace(j.output()), "\n")
		usable, notes = append(usable, peer), append(notes, peer+" "+lines[len(lines)-1])
	}
	b.peers = usable
	return notes
}

// pick checks a list of names, in which "core" and "wide" stand for their sets.
func pick(list string) (core []workload, wide []shape, err error) {
	names, known := strings.Split(list, ","), []string{"core", "wide"}
	for _, w := range workloads() {
		if known = append(known, w.name); slices.Contains(names, w.name) || slices.Contains(names, "core") {
			core = append(core, w)
		}
	}
	for _, s := range shapes() {
		if known = append(known, s.name); slices.Contains(names, s.name) || slices.Contains(names, "wide") {
			wide = append(wide, s)
		}
	}
	return core, wide, checkNames("workload", names, known)
}

func checkNames(kind string, names, known []string) error {
	for _, name := range names {
		if !slices.Contains(known, name) {
			return fmt.Errorf("no %s is called %q; there are %s", kind, name, strings.Join(known, ", "))
		}
	}
	return nil
}
