package main

import (
	"context"
	"fmt"
	"log"
	"maps"
	"math"
	"slices"
)

const (
	// promptfooFailure is promptfoo's exit code for a failed test. The others use 1.
	promptfooFailure = 100
	smallestSize     = 2
	growth           = 10
)

type contender struct {
	name     string
	generate generator
	repeats  int
	*job
}

func (b *bench) scaled(size int) int {
	return max(int(math.Round(float64(size)*b.scale)), smallestSize)
}

// race times the floor, skilltest and the peers in turn, so that drift in the machine's speed hits all alike.
func (b *bench) race(ctx context.Context, w workload) [][]string {
	log.Println(w.name)
	n := w.size
	if !w.fixed {
		n = b.scaled(n)
	}
	contenders := []*contender{{name: "floor", generate: w.floor, repeats: b.repeats}, {name: "skilltest", generate: w.skilltest, repeats: b.repeats}}
	for _, peer := range slices.Sorted(maps.Keys(w.peers)) {
		if slices.Contains(b.peers, peer) {
			contenders = append(contenders, &contender{name: peer, generate: w.peers[peer], repeats: b.peerRepeats})
		}
	}
	for _, c := range contenders {
		c.job = b.newJob(ctx, w.name+"/"+c.name, c.generate, n, false)
		if c.err == nil {
			c.err = b.proveThatItChecks(ctx, w, c, n)
		}
	}
	for round := range max(b.repeats, b.peerRepeats) {
		for _, c := range contenders {
			if round < c.repeats {
				b.measure(ctx, c.job)
			}
		}
	}
	var rows [][]string
	for _, c := range contenders {
		b.noteFailure(w.name+", "+c.name, c.job)
		rows = append(rows, []string{"", "", c.name, c.time(), c.spread(), c.times(contenders[0].job), c.times(contenders[1].job), c.memory()})
	}
	rows[0][0], rows[0][1] = w.name, w.about
	if !w.fixed {
		rows[0][1] = fmt.Sprintf("%s (%d)", w.about, n)
	}
	return rows
}

// proveThatItChecks runs the workload with one false expectation. That also warms the file cache and the server.
func (b *bench) proveThatItChecks(ctx context.Context, w workload, c *contender, n int) error {
	flipped := b.newJob(ctx, w.name+"/"+c.name+"-flipped", c.generate, n, true)
	if flipped.exit = 1; c.name == "promptfoo" {
		flipped.exit = promptfooFailure
	}
	if flipped.err == nil {
		_, flipped.err = b.runChecked(ctx, flipped, flipped.command)
	}
	if flipped.err != nil {
		return fmt.Errorf("with one expectation flipped: %w", flipped.err)
	}
	return nil
}

// grow times one shape at two sizes.
func (b *bench) grow(ctx context.Context, s shape) []string {
	log.Println(s.name)
	n := b.scaled(s.size)
	small := b.newJob(ctx, s.name+"/small", s.generate, n, false)
	large := b.newJob(ctx, s.name+"/large", s.generate, growth*n, false)
	for range b.repeats {
		b.measure(ctx, small)
		b.measure(ctx, large)
	}
	b.noteFailure(s.name+", small", small)
	b.noteFailure(s.name+", large", large)
	return []string{s.name, fmt.Sprint(n, " ", s.about), small.time(), large.time(), large.times(small), small.memory(), large.memory()}
}

func (b *bench) noteFailure(what string, j *job) {
	if j.err != nil {
		b.failures = append(b.failures, fmt.Errorf("%s: %w", what, j.err))
	}
}
