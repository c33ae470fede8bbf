package host

import (
	"cmp"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	goruntime "runtime"

	"github.com/tidwall/gjson"
	"github.com/tidwall/pretty"

	"skilltest/runtime/action/mcp"
)

// scratch returns a path beside the workspace.
func (s *session) scratch(parts ...string) string {
	return filepath.Join(s.job.Workspace.Root, filepath.Join(parts...))
}

// isolate gives the program an empty home, and a temporary folder that goes with the workspace.
// Tools keep their caches in the latter, as a sandbox lets them write there.
func (s *session) isolate(tmp string) error {
	cache := filepath.Join(tmp, "cache")
	s.env[homeVariable()], s.env["TMPDIR"] = s.scratch("home"), tmp
	s.env["XDG_CACHE_HOME"], s.env["npm_config_cache"] = cache, filepath.Join(cache, "npm")
	return errors.Join(os.Mkdir(s.scratch("home"), 0o700), os.MkdirAll(cache, 0o700))
}

// userDir returns where the user's own settings are: at a variable's value, or else below their home.
// A host's env comes before skilltest's.
func userDir(env map[string]string, variable string, belowHome ...string) string {
	if dir := givenDir(env, variable, belowHome...); dir != "" {
		return dir
	}
	home, _ := os.UserHomeDir()
	return cmp.Or(os.Getenv(variable), filepath.Join(home, filepath.Join(belowHome...)))
}

// givenDir returns the folder of settings that a host's env names, or "".
func givenDir(env map[string]string, variable string, belowHome ...string) string {
	if home := env[homeVariable()]; home != "" && env[variable] == "" {
		return filepath.Join(home, filepath.Join(belowHome...))
	}
	return env[variable]
}

// shareLogin links the user's login file, if they have one, so that a renewed token reaches them too.
func shareLogin(from, to, name string) (found bool, err error) {
	source, target := filepath.Join(from, name), filepath.Join(to, name)
	if _, missing := os.Stat(source); missing != nil || !filepath.IsAbs(source) {
		return false, nil //nolint:nilerr // having no login file is no fault
	}
	if err := os.MkdirAll(to, 0o700); err != nil {
		return true, err
	}
	if goruntime.GOOS == "windows" {
		return true, os.Link(source, target) // a symbolic link needs a privilege
	}
	return true, os.Symlink(source, target)
}

// hidden adds the user's login file, if they have one, to what commands must not read.
func (s *session) hidden(login string) []string {
	paths := append([]string{}, s.job.Hidden...)
	if real, err := filepath.EvalSymlinks(login); err == nil {
		paths = append(paths, real)
	}
	return paths
}

// userSetting reads one value of a JSON settings file of the user's.
func userSetting(file, path string) gjson.Result {
	data, _ := os.ReadFile(file)
	return gjson.GetBytes(pretty.Spec(data), path)
}

type object = map[string]any

func encode(value any) string {
	data, _ := json.Marshal(value)
	return string(data)
}

func writePrivate(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(text), 0o600)
}

// serverCommand starts a server in its own folder, for a program that has no setting for one.
func serverCommand(server mcp.Endpoint) []string {
	if goruntime.GOOS == "windows" {
		return append([]string{"cmd", "/d", "/c", "cd", "/d", server.Dir, "&&"}, server.Command...)
	}
	return append([]string{"/bin/sh", "-c", `cd "$0" && exec "$@"`, server.Dir}, server.Command...)
}

// orEmpty keeps a missing map from being written as null.
func orEmpty(values map[string]string) map[string]string {
	if values == nil {
		return map[string]string{}
	}
	return values
}
