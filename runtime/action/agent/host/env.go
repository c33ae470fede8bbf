package host

import (
	"maps"
	"os"
	goruntime "runtime"
	"slices"
	"strings"

	"skilltest/runtime/proc"
	"skilltest/runtime/secret"
)

// basics are the variables that any program may need, and that tell nothing of the user's agents.
func basics() []string {
	return []string{
		"PATH", "LANG", "LC_*", "TZ", "TERM", "USER", "LOGNAME", "SHELL", "TMPDIR", "LD_LIBRARY_PATH",
		"HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY", "SSL_CERT_FILE", "SSL_CERT_DIR", "NODE_EXTRA_CA_CERTS",
		"SYSTEMROOT", "SYSTEMDRIVE", "WINDIR", "COMSPEC", "PATHEXT", "PROGRAMFILES", "TEMP", "TMP",
	}
}

func matchesAny(name string, patterns []string) bool {
	name = strings.ToUpper(name)
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		prefix, isOpen := strings.CutSuffix(pattern, "*")
		return name == pattern || isOpen && strings.HasPrefix(name, prefix)
	})
}

func inherited(patterns []string) map[string]string {
	env := map[string]string{}
	for _, entry := range os.Environ() {
		if name, value, _ := strings.Cut(entry, "="); matchesAny(name, patterns) {
			env[name] = value
		}
	}
	return env
}

// Login returns the variables that choose the host's model and account.
func (h *Host) Login() map[string]string {
	env := map[string]string{}
	if h.Kind.IsAgentProgram() {
		env = inherited(h.Kind.login)
	}
	maps.Copy(env, h.Env)
	return env
}

func (h *Host) environment(job *Job) map[string]string {
	env := inherited(basics())
	env[homeVariable()] = job.Workspace.Root
	maps.Copy(env, h.Login())
	return env
}

func homeVariable() string {
	if goruntime.GOOS == "windows" {
		return "USERPROFILE"
	}
	return "HOME"
}

// environ lets the spec's settings win over the driver's, but for those that carry the trial's tools and limits.
func (s *session) environ() []string {
	env := maps.Clone(s.env)
	maps.Copy(env, s.host.Env)
	maps.Copy(env, s.job.Env)
	maps.Copy(env, s.fixed)
	return proc.Overlay([]string{}, env)
}

// loginSecrets names the host's credentials, which the agent's commands have no use for.
func (s *session) loginSecrets() (names []string) {
	login := slices.Concat(s.host.Kind.login, cloudLogin())
	for name := range s.env {
		if _, isCases := s.job.Env[name]; !isCases && matchesAny(name, login) && secret.IsCredentialName(name) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}
