// Command bench times skilltest beside a bare Go client and its peers, and
// prints Markdown tables. Run it from the repository: go run ./cmd/skilltest/bench
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
)

const allPeers = "newman,promptfoo"

type bench struct {
	core                 []workload
	wide                 []shape
	peers                []string
	repeats, peerRepeats int
	scale                float64
	keep, binary         string
	serve                bool

	root     string
	server   *server
	programs map[string]string
	failures []error
}

func main() {
	log.SetFlags(0)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Args[1:], os.Stdout)
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

func parseFlags(args []string) (*bench, error) {
	b := &bench{}
	flags := flag.NewFlagSet("bench", flag.ExitOnError)
	names := flags.String("workloads", "core", "`names`, by commas: core (W1 to W6m), wide, or single ones such as W2,chain")
	peers := flags.String("peers", allPeers, "`names`, by commas, of the peers to run if they are on PATH; or none")
	flags.IntVar(&b.repeats, "repeats", 5, "timed runs of each workload")
	flags.IntVar(&b.peerRepeats, "peer-repeats", 0, "timed runs of each peer (default: as -repeats)")
	flags.Float64Var(&b.scale, "scale", 1, "multiplies the size of every workload")
	flags.StringVar(&b.keep, "keep", "", "leave the programs, inputs, commands and outputs in `DIR`/skilltest-bench")
	flags.BoolVar(&b.serve, "serve", false, "keep the server up afterwards, until Ctrl-C, so that kept inputs can be profiled")
	flags.StringVar(&b.binary, "skilltest", "", "time this `binary` in place of a fresh build")
	_ = flags.Parse(args) // it exits on an error
	b.peerRepeats = cmp.Or(b.peerRepeats, b.repeats)
	if flags.NArg() > 0 || b.repeats < 1 || b.peerRepeats < 1 || b.scale <= 0 {
		return nil, errors.New("bench takes only flags, and their numbers must be above zero")
	}
	if *peers != "none" {
		b.peers = strings.Split(*peers, ",")
	}
	var err error
	b.core, b.wide, err = pick(*names)
	return b, cmp.Or(err, checkNames("peer", b.peers, strings.Split(allPeers, ",")))
}

func run(ctx context.Context, args []string, out io.Writer) error {
	b, err := parseFlags(args)
	if err != nil {
		return err
	}
	if b.keep != "" {
		b.root, err = filepath.Abs(filepath.Join(b.keep, "skilltest-bench"))
	} else {
		b.root, err = os.MkdirTemp("", "skilltest-bench-")
		defer os.RemoveAll(b.root)
	}
	if err != nil {
		return err
	}
	if err := b.build(ctx); err != nil {
		return err
	}
	b.server = startServer()
	defer b.server.close()
	if err := b.report(ctx, out); err != nil {
		return err
	}
	if b.serve {
		log.Printf("serving until Ctrl-C; each folder in %s has its input/ and command.txt", b.root)
		<-ctx.Done()
	}
	return errors.Join(b.failures...)
}

func (b *bench) report(ctx context.Context, out io.Writer) error {
	fmt.Fprintf(out, "Hardware: %s.\n\nWhole processes, run in turn. Each figure is the median of %d runs", hardware(), b.repeats)
	if len(b.core) > 0 && len(b.peers) > 0 {
		fmt.Fprintf(out, " (%d for a peer). Peers: %s", b.peerRepeats, strings.Join(b.findPeers(ctx), "; "))
	}
	fmt.Fprintln(out, ".")
	var core, wide [][]string
	for _, w := range b.core {
		if core = append(core, b.race(ctx, w)...); ctx.Err() != nil {
			return ctx.Err()
		}
	}
	printTable(out, []string{"", "workload", "runner", "time", "range", "× floor", "× skilltest", "peak memory"}, core)
	for _, s := range b.wide {
		if wide = append(wide, b.grow(ctx, s)); ctx.Err() != nil {
			return ctx.Err()
		}
	}
	printTable(out, []string{"", "small input", "time", "time at 10×", "growth", "peak memory", "peak at 10×"}, wide)
	return nil
}
