package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"skilltest/matchers"
	"skilltest/runtime"
	"skilltest/runtime/action/agent/judge"
	"skilltest/runtime/action/agent/transcript"
	"skilltest/runtime/action/agent/workspace"
	"skilltest/runtime/result"
	"skilltest/runtime/state"
)

// record is all that is kept of a finished trial.
type record struct {
	*transcript.Transcript
	DurationMS float64            `json:"duration_ms"`
	Changes    []workspace.Change `json:"files,omitempty"`

	// In the cache only: where the trial ran, and the scripts that it depends on.
	Root    string            `json:"root,omitempty"`
	Scripts map[string]string `json:"scripts,omitempty"`
	// In a recording only, by statement. The cache keeps each verdict by itself.
	Verdicts map[string]judge.Verdict `json:"verdicts,omitempty"`
}

// isWhole tells a record from JSON that merely decodes as one.
func (r *record) isWhole() bool { return r.Transcript != nil && len(r.Steps) > 0 }

// obtain gets the trial's record from the cheapest source that may stand for it.
func (t *trial) obtain(ctx context.Context) (err error) {
	switch {
	case t.options.Replay:
		return t.replay()
	case t.unkept != "":
		err = t.runLive(ctx)
	default:
		err = t.reuseOrRun(ctx)
	}
	if err != nil {
		return err
	}
	if t.unkept != "" && t.options.Record {
		t.note("not recorded, as " + t.unkept)
	}
	return t.saveRecording()
}

func (t *trial) reuseOrRun(ctx context.Context) (err error) {
	if t.cacheKey, err = t.computeCacheKey(ctx); err != nil {
		return err
	}
	t.kept.add(t.cache.Path(t.cacheKey), t.options.Masker.Count())
	if !t.options.NoCache && !t.call.Fresh {
		// Cases that ask the same thing share one run.
		turn := t.keyLocks.get(t.cacheKey, func() chan struct{} { return make(chan struct{}, 1) })
		if err := enter(ctx, turn); err != nil {
			return err
		}
		defer leave(turn)
		if kept := new(record); t.cache.Load(t.cacheKey, kept) && kept.isWhole() && t.scriptsUnchanged(kept.Scripts) && !t.showsSecret(kept) {
			return t.adopt(kept, result.Cached)
		}
	}
	if err := t.runLive(ctx); err != nil {
		return err
	}
	switch {
	case t.changesErr != nil:
		t.leaveUnkept(t.changesErr.Error())
	case t.showsSecret(t.record):
		t.leaveUnkept("it showed a secret")
	default:
		if err := t.cache.Store(t.cacheKey, t.record); err != nil {
			t.note("not cached: " + cmp.Or(errors.Unwrap(err), err).Error()) // without its path, all trials share one note
		}
	}
	return nil
}

func (t *trial) leaveUnkept(reason string) {
	if t.unkept = reason; !t.options.Record {
		t.note("not cached, as " + reason)
	}
}

func (t *trial) adopt(kept *record, source result.Source) error {
	tree, err := t.tree()
	if err != nil {
		return err
	}
	t.record, t.files, t.report.Source = kept, workspace.Stored(tree, kept.Changes), source
	return nil
}

func (t *trial) showsSecret(r *record) bool {
	masker := t.options.Masker
	for _, step := range r.Steps {
		if masker.Reveals(step.Text) || masker.Reveals(string(step.Input)) || masker.Reveals(step.Name) {
			return true
		}
	}
	for _, change := range r.Changes {
		if masker.Reveals(change.Content()) || masker.Reveals(change.Path) || masker.Reveals(change.Link) {
			return true
		}
	}
	return false
}

func (t *trial) replay() error {
	at, err := t.recording()
	if err != nil {
		return err
	}
	kept := new(record)
	label, err := t.recordings.Load(at, kept)
	switch {
	case errors.Is(err, state.ErrNotRecorded):
		return t.notRecorded(fmt.Sprintf("no recording of trial %d", t.call.Trial))
	case errors.Is(err, state.ErrStaleRecording):
		return t.notRecorded("the recording is stale, as the prompt, files, skills or host settings have changed")
	case err != nil:
		return err
	case !kept.isWhole():
		return t.notRecorded("the recording is empty")
	}
	t.note(label)
	return t.adopt(kept, result.Recorded)
}

func (t *trial) notRecorded(what string) error {
	return runtime.Pending(fmt.Sprintf("%s; run with --record --host %s", what, t.host.Name))
}

// saveRecording writes the trial, with the verdicts that it has so far, if --record asks for it.
func (t *trial) saveRecording() error {
	if !t.options.Record || t.unkept != "" {
		return nil
	}
	at, err := t.recording()
	if err != nil {
		return err
	}
	portable := *t.record
	portable.Root, portable.Scripts = "", nil
	data, err := marshal(portable)
	if err != nil {
		return err
	}
	label := "recorded from " + portable.Program
	if portable.Model != "" {
		label += ", model " + portable.Model
	}
	t.kept.add(at.Path(), 0)
	return t.recordings.Store(at, label, json.RawMessage(withoutRoot(data, t.record.Root)))
}

// withoutRoot takes the trial's folder, which is this machine's, out of JSON text.
func withoutRoot(data, root string) string {
	if root == "" {
		return data
	}
	inJSON := func(path string) string { return strings.Trim(matchers.JSON(path), `"`) }
	return strings.NewReplacer(inJSON(filepath.Join(root, "workspace")), "/workspace", inJSON(root), "/trial").Replace(data)
}

func marshal(value any) (string, error) {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return text.String(), err
}

func (t *trial) note(text string) {
	if t.report.Note != "" {
		text = t.report.Note + "; " + text
	}
	t.report.Note = text
}
