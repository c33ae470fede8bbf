package agent

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"skilltest/runtime/action/agent/transcript"
	"skilltest/runtime/action/agent/workspace"
	"skilltest/runtime/action/mcp"
	"skilltest/runtime/result"
)

func (t *trial) runLive(ctx context.Context) error {
	if _, err := t.hostDigest(ctx, t.host); err != nil {
		return err // the program is missing
	}
	if err := t.sandboxes.Require(ctx, t.options.Runner, &t.host.Host, t.job.Access); err != nil {
		return err
	}
	tree, err := t.tree()
	if err != nil {
		return err
	}
	if err := t.connect(); err != nil {
		return err
	}
	t.report.Source = result.Live
	purpose := aTrial
	if t.unkept != "" || t.call.Expect.Has("not_tools") {
		purpose = aTrialWithEffects
	}
	return t.converse(ctx, t.host, t.call.Timeout, purpose, func(ctx context.Context, maxCost float64) (*transcript.Transcript, error) {
		t.job.MaxCost = maxCost
		err := t.attempt(ctx, tree)
		if t.record == nil {
			return nil, err
		}
		return t.record.Transcript, err
	})
}

// connect opens the way to the case's servers.
func (t *trial) connect() error {
	for _, server := range t.servers {
		endpoint, err := t.mocks.Endpoint(server)
		if err != nil {
			return fmt.Errorf("%s %q: %w", mcp.ServerKind, server.Label, err)
		}
		t.job.Servers = append(t.job.Servers, endpoint)
	}
	for _, port := range t.call.ServicePorts {
		t.job.Network = append(t.job.Network, fmt.Sprint("127.0.0.1:", port))
	}
	return nil
}

// attempt runs the host once, in a new workspace.
func (t *trial) attempt(ctx context.Context, tree workspace.Tree) error {
	t.discard()
	w, err := workspace.Create(tree)
	if err != nil {
		return err
	}
	t.files, t.job.Workspace = workspace.Live(w), w
	t.record = &record{Transcript: &transcript.Transcript{}, Root: w.Root}
	named := namedFiles(t.host.Command[1:], t.call.Args.Strings("setup"))
	afterSetup, err := t.setUp(ctx, w)
	if err != nil {
		return err
	}
	if t.host.Kind.IsAgentProgram() {
		t.job.Hidden = t.hidden(w.Root)
	}
	if t.options.Keep {
		t.job.Log = t.keepOutput(w)
	}
	began := time.Now()
	t.record.Transcript, err = t.host.Run(ctx, t.options.Runner, &t.job)
	t.record.DurationMS = float64(time.Since(began).Microseconds()) / 1000
	t.learnSecrets()
	if err != nil {
		return fmt.Errorf("host %q: %w%s", t.host.Name, err, t.pathHint(t.host.Command, t.host.Dir))
	}
	if info, err := os.Lstat(w.Dir); err != nil || !info.IsDir() {
		return fmt.Errorf("host %q removed or replaced its workspace", t.host.Name)
	}
	t.record.Scripts = t.scriptsOf(named)
	t.record.Changes, t.changesErr = w.Changes()
	workspace.MarkSetup(t.record.Changes, afterSetup)
	return nil
}

func (t *trial) discard() {
	if t.files != nil {
		t.files.Close()
	}
	t.files, t.record = nil, nil
}

func (t *trial) learnSecrets() {
	for _, step := range t.record.Steps {
		t.options.Masker.LearnSome(string(step.Input))
		t.options.Masker.LearnSome(step.Text)
	}
}

// hidden lists what may hold expected answers, or the skill that a trial is to do without.
func (t *trial) hidden(root string) []string {
	paths := slices.Clone(t.specs.get(t.call.SpecDir, func() []string { return workspace.SpecsIn(t.call.SpecDir) }))
	paths = append(paths, specPath(t.call), filepath.Dir(t.host.recordingsDir(t.call)))
	if cache, err := t.cache.Dir(); err == nil {
		paths = append(paths, filepath.Dir(cache))
	}
	if t.target != nil {
		if scan, err := t.scanSkill(t.target.Dir); err == nil {
			paths = append(append(paths, scan.Withheld...), t.target.File)
		}
	}
	return outermost(paths, root)
}

// outermost keeps the paths that exist, that no other holds, and that do not hold the trial.
func outermost(paths []string, root string) (kept []string) {
	const separator = string(filepath.Separator)
	var folders []string
	for _, path := range paths {
		if real, err := filepath.EvalSymlinks(path); err == nil && !strings.HasPrefix(root+separator, real+separator) {
			folders = append(folders, real+separator)
		}
	}
	slices.Sort(folders)
	for _, folder := range folders {
		if len(kept) == 0 || !strings.HasPrefix(folder, kept[len(kept)-1]+separator) {
			kept = append(kept, strings.TrimSuffix(folder, separator))
		}
	}
	return kept
}
