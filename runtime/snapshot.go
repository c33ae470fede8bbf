package runtime

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"skilltest/dsl/skill"
	"skilltest/matchers"
	"skilltest/runtime/state"
)

// checkSnapshot compares the output with its file or, with --update, writes the file.
func (j *judging) checkSnapshot() {
	path := j.expect.String("snapshot")
	if path == "" {
		return
	}
	got, isJSON := j.outcome.Text, strings.EqualFold(filepath.Ext(path), ".json")
	if isJSON {
		value, ok := j.value("snapshot", "json")
		if !ok {
			return
		}
		got = matchers.Pretty(value) + "\n"
	}
	borrowed := j.isFallback() && j.written.Expect == j.node.Block.Case.Expect
	if j.Update && len(j.failures) == 0 && j.err == nil && !borrowed && j.WithoutSkill == nil {
		// The first case to get here writes the file. Any other that names it is compared with that.
		once, _ := j.snapshots.LoadOrStore(path, new(sync.Once))
		once.(*sync.Once).Do(func() { j.err = j.updateSnapshot(path, got, isJSON) })
	}
	if j.err == nil {
		j.fail("snapshot", -1, j.compareSnapshot(path, got, isJSON))
	}
}

func (j *judging) updateSnapshot(path, got string, isJSON bool) error {
	if j.compareSnapshot(path, got, isJSON) == nil {
		return nil
	}
	if err := state.WriteText(path, j.Masker.Mask(got)); err != nil {
		return fmt.Errorf("cannot write the snapshot: %w", err)
	}
	return nil
}

func (j *judging) compareSnapshot(path, got string, isJSON bool) *matchers.Mismatch {
	const hint = "If the output is right, run with --update."
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return &matchers.Mismatch{Message: "the snapshot " + filepath.Base(path) + " does not exist", Hint: hint}
	} else if err != nil {
		return &matchers.Mismatch{Message: "cannot read the snapshot: " + err.Error()}
	}
	if string(data) == got {
		return nil
	}
	// The file never holds a secret, so where it has the mask, any secret fits.
	want := skill.DecodeText(data)
	mismatch := sameOutput(want, got, isJSON)
	if masked := j.Masker.Mask(got); mismatch != nil && masked != got && sameOutput(want, masked, isJSON) == nil {
		return nil
	}
	if mismatch != nil {
		mismatch.Hint = hint
	}
	return mismatch
}

func sameOutput(want, got string, isJSON bool) *matchers.Mismatch {
	if !isJSON {
		if !strings.Contains(got, "\r") { // a checkout may have given the file CRLF
			want = strings.ReplaceAll(want, "\r\n", "\n")
		}
		return matchers.SameText(want, got)
	}
	wanted, err := matchers.ParseJSON(want)
	if err != nil {
		return &matchers.Mismatch{Message: "the snapshot is not JSON: " + err.Error()}
	}
	value, _ := matchers.ParseJSON(got) // we printed it
	return matchers.Same("json", wanted, value)
}
