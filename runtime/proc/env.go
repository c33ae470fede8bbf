package proc

import (
	"maps"
	"os"
	"runtime"
	"slices"
	"strings"
)

// Overlay returns base with vars added or replaced. A nil base stands for
// skilltest's own environment, as in Spec; the result is never nil.
func Overlay(base []string, vars map[string]string) []string {
	if base == nil {
		base = os.Environ()
	}
	env := append(make([]string, 0, len(base)+len(vars)), base...)
	for _, name := range slices.Sorted(maps.Keys(vars)) {
		env = slices.DeleteFunc(env, func(entry string) bool { return defines(entry, name) })
		env = append(env, name+"="+vars[name])
	}
	return env
}

func lookupEnv(env []string, name string) (string, bool) {
	for _, entry := range slices.Backward(env) {
		if defines(entry, name) {
			return entry[len(name)+1:], true
		}
	}
	return "", false
}

func defines(entry, name string) bool {
	key, _, found := strings.Cut(entry, "=")
	return found && (key == name || runtime.GOOS == "windows" && strings.EqualFold(key, name))
}
