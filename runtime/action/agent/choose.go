package agent

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"skilltest/dsl"
	"skilltest/matchers"
	"skilltest/runtime"
	"skilltest/runtime/action/agent/host"
)

// hostChoice is a host and the block that declares it.
type hostChoice struct {
	host.Host
	block *dsl.Args // nil for a bare kind
}

// CheckHostFlag vets a --host value against the names of the specs' host blocks.
func CheckHostFlag(value string, declared []string) error {
	names := slices.Concat(declared, host.KindNames())
	if slices.Contains(names, value) {
		return nil
	}
	slices.Sort(names)
	return fmt.Errorf("--host %s names no host block and no kind. %s", value, matchers.Suggest(value, slices.Compact(names)))
}

// chooseHost gives the case's host, with only the settings that are known before the run.
func (a *Action) chooseHost(call *runtime.Call) (*hostChoice, error) {
	if a.options.Host != "" {
		return flaggedHost(call.Blocks, a.options.Host)
	}
	results := resultsHost(call.Blocks)
	if results != nil && a.options.Results != "" {
		return results, nil
	}
	if own := call.Args.Strings("host"); len(own) > 0 {
		return flaggedHost(call.Blocks, own[0])
	}
	declared := declaredHosts(call.Blocks)
	if chosen, err := defaultAmong(declared); chosen != nil || err != nil {
		return chosen, err
	}
	if a.options.Replay {
		if recorded, err := a.recordedHost(call, declared); recorded != nil || results == nil {
			return recorded, err
		}
	}
	if results != nil {
		return results, nil
	}
	return nil, runtime.Pending("no host: add --host " + hostNames(declared) + ", or --replay")
}

func hostNames(declared []*hostChoice) string {
	var names []string
	for _, h := range slices.Concat(declared, bareKinds()) {
		if !slices.Contains(names, h.Name) {
			names = append(names, h.Name)
		}
	}
	return strings.Join(names, "|")
}

func declaredHosts(blocks runtime.Resources) (hosts []*hostChoice) {
	for _, name := range blocks.Names(hostBlock) {
		hosts = append(hosts, hostFrom(name, blocks.Peek(hostBlock, name)))
	}
	return hosts
}

// programKinds names the kinds that need no block.
func programKinds() (names []string) {
	for _, kind := range host.Kinds() {
		if kind.IsAgentProgram() {
			names = append(names, kind.Name)
		}
	}
	return names
}

func bareKinds() (hosts []*hostChoice) {
	for _, name := range programKinds() {
		hosts = append(hosts, hostFrom(name, nil))
	}
	return hosts
}

// defaultAmong gives the nearest default host. Two in one file are a mistake that could cost money.
func defaultAmong(hosts []*hostChoice) (chosen *hostChoice, err error) {
	for _, h := range hosts {
		switch {
		case !h.block.Bool("default"):
		case chosen == nil:
			chosen = h
		case chosen.block.At("default", -1).File == h.block.At("default", -1).File:
			return nil, fmt.Errorf("hosts %q and %q both have default = true", chosen.Name, h.Name)
		}
	}
	return chosen, nil
}

// flaggedHost takes the block of that name, else the block of that kind, else the bare kind.
func flaggedHost(blocks runtime.Resources, name string) (*hostChoice, error) {
	if block := blocks.Peek(hostBlock, name); block != nil {
		return hostFrom(name, block), nil
	}
	ofKind := slices.DeleteFunc(declaredHosts(blocks), func(h *hostChoice) bool { return h.Kind.Name != name })
	if chosen, err := defaultAmong(ofKind); chosen != nil || err != nil {
		return chosen, err
	}
	switch kind, _ := host.KindNamed(name); {
	case len(ofKind) > 1:
		return nil, fmt.Errorf("hosts %q and %q are both of kind %s; name one with --host", ofKind[0].Name, ofKind[1].Name, name)
	case len(ofKind) == 1:
		return ofKind[0], nil
	case kind.IsAgentProgram():
		return hostFrom(name, nil), nil
	}
	return nil, runtime.Pending(fmt.Sprintf("this spec sees no host %q", name))
}

// recordedHost takes the first host that has recorded the case or, failing that, anything beside it.
func (a *Action) recordedHost(call *runtime.Call, declared []*hostChoice) (*hostChoice, error) {
	var fallback *hostChoice
	for _, h := range slices.Concat(declared, bareKinds()) {
		dir := h.recordingsDir(call)
		if a.recordings.Has(dir, a.recordingName(call, dir, 1)) {
			return h, nil
		}
		if fallback == nil && a.recordings.Any(dir) {
			fallback = h
		}
	}
	if fallback == nil {
		return nil, runtime.Pending("no recording: make one with --record --host " + hostNames(declared))
	}
	return fallback, nil
}

func hostFrom(name string, block *dsl.Args) *hostChoice {
	kind, _ := host.KindNamed(cmp.Or(block.String("kind"), name))
	h := &hostChoice{block: block, Host: host.Host{
		Name: name, Kind: kind, Model: block.String("model"), Command: []string{kind.Program},
		Events: block.String("format") == "events", Env: block.TextMap("env"),
		Sandbox: !block.Has("sandbox") || block.Bool("sandbox"),
	}}
	if block.Known("command") {
		h.Command = block.Strings("command")
	}
	if block != nil {
		h.Dir = block.Dir("command")
	}
	return h
}

// ready evaluates the rest of the host's settings, which may start services.
func (a *Action) ready(h *hostChoice, blocks runtime.Resources) (*hostChoice, error) {
	if h.block == nil || a.options.Replay {
		return h, nil
	}
	block, err := blocks.Get(hostBlock, h.Name)
	if err != nil {
		return nil, err
	}
	return hostFrom(h.Name, block), nil
}

func (h *hostChoice) hasNoCost() bool { return h.Kind.NoCost || h.TextOnly() }

func (h *hostChoice) recordingsDir(call *runtime.Call) string {
	folder := slug(h.Name)
	if folder != h.Name {
		folder += "-" + digest(h.Name)[:6]
	}
	return filepath.Join(cmp.Or(h.block.String("recordings"), filepath.Join(call.SpecDir, "recordings")), folder)
}
