package agent

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"skilltest/dsl/skill"
	"skilltest/runtime"
	"skilltest/runtime/action/agent/workspace"
	"skilltest/runtime/secret"
	"skilltest/runtime/state"
)

// recording names the trial's recording. Its key is the same on every machine and in every checkout.
func (t *trial) recording() (state.Recording, error) {
	precision := workspace.Portable
	// Line ends count, as a fixture may be there to test them, unless the checkout converted the spec too.
	if spec := specPath(t.call); t.usesCRLF.get(spec, func() bool { return hasCRLF(spec) }) {
		precision = workspace.PortableText
	}
	question, err := t.question(precision, t.withoutPaths())
	dir := t.host.recordingsDir(t.call)
	key := digest(question, portableSettings(t.host))
	return state.Recording{Dir: dir, Name: t.recordingName(t.call, dir, t.call.Trial), Key: key}, err
}

func hasCRLF(path string) bool {
	data, _ := os.ReadFile(path)
	return strings.Contains(skill.DecodeText(data), "\r\n")
}

// withoutPaths spells the folders that a spec can name, through path.dir and skill.dir, the same everywhere.
func (t *trial) withoutPaths() func(string) string {
	dirs := []string{t.call.SpecDir, t.call.Args.Dir("prompt"), t.call.Args.Dir("env"), t.call.Args.Dir("setup")}
	if t.call.Skill != nil {
		dirs = append(dirs, t.call.Skill.Dir)
	}
	slices.SortStableFunc(dirs, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	return func(text string) string {
		for _, dir := range dirs {
			relative, _ := filepath.Rel(t.call.SpecDir, dir)
			for _, spelling := range []string{dir, filepath.ToSlash(dir)} {
				text = strings.ReplaceAll(text, spelling, "{"+filepath.ToSlash(relative)+"}")
			}
		}
		return skill.UnifyLineEnds(text)
	}
}

// portableSettings leaves out where a host and its model are, and how to log in.
func portableSettings(h *hostChoice) string {
	isPlace := func(text string) bool { return filepath.IsAbs(text) || strings.Contains(text, "://") }
	command := mapped(h.Command, func(word string) string {
		if isPlace(word) {
			return filepath.Base(word)
		}
		return skill.UnifyLineEnds(strings.ReplaceAll(word, h.Dir, ""))
	})
	if h.Kind.IsAgentProgram() {
		command = command[1:]
	}
	env := map[string]string{}
	for name, value := range h.Env {
		if value != "" && !isPlace(value) && !secret.IsCredentialName(name) {
			env[name] = strings.ReplaceAll(value, h.Dir, "")
		}
	}
	return digest(h.Kind.Name, h.Model, h.Events, command, env)
}

// recordingName tells the recordings of different cases apart, wherever the checkout is.
func (a *Action) recordingName(call *runtime.Call, dir string, trial int) string {
	from, _ := filepath.Rel(dir, call.SpecDir)
	spec, _, _ := strings.Cut(call.ID, ":")
	name := fmt.Sprintf("%s-%s-%d", slug(a.options.Masker.Mask(call.Name)), digest(filepath.ToSlash(from), path.Base(spec), call.Name)[:6], trial)
	if call.WithoutSkill {
		name += "-without"
	}
	return name
}

// slug makes a short file name that every file system and archive leaves alone.
func slug(text string) string {
	const maxLength = 48
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_'
	})
	joined := cmp.Or(strings.Join(words, "-"), "case")
	return strings.TrimSuffix(joined[:min(len(joined), maxLength)], "-")
}

func specPath(call *runtime.Call) string { return call.Args.At("prompt", -1).File.Path }
