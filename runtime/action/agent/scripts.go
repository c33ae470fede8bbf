package agent

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
)

// A host's command and a case's setup name files, such as scripts, whose bytes shape a trial.
// They may also name files that they write, such as logs. Only a run tells which are which,
// so a record lists those that its run left alone, and is reused while they stay the same.

// namedFiles returns the version of each file that the commands name.
func namedFiles(commands ...[]string) map[string]string {
	versions := map[string]string{}
	for _, word := range slices.Concat(commands...) {
		// A word of a shell script counts too.
		for _, name := range append(strings.FieldsFunc(word, isShellSeparator), word) {
			if filepath.IsAbs(name) {
				if version := fileVersion(name); version != "" {
					versions[name] = version
				}
			}
		}
	}
	return versions
}

func isShellSeparator(r rune) bool { return strings.ContainsRune(" \t\r\n\"';&|<>()=", r) }

// scriptsOf digests the files that are still as they were.
func (a *Action) scriptsOf(before map[string]string) map[string]string {
	scripts := maps.Clone(before)
	for name, version := range before {
		if delete(scripts, name); fileVersion(name) == version {
			scripts[name] = a.digests.OfFile(name)
		}
	}
	return scripts
}

func (a *Action) scriptsUnchanged(scripts map[string]string) bool {
	for name, sum := range scripts {
		if a.digests.OfFile(name) != sum {
			return false
		}
	}
	return true
}
