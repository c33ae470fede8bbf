package agent

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"os"
	"time"

	"skilltest/dsl/skill"
	"skilltest/runtime/action/agent/workspace"
	"skilltest/runtime/action/mcp"
	"skilltest/runtime/secret"
)

// keyVersion changes whenever a trial is set up so differently that older ones cannot stand for it.
const keyVersion = 2

const versionTimeout = 30 * time.Second

func digest(parts ...any) string {
	sum := sha256.New()
	_ = json.NewEncoder(sum).Encode(parts) // only strings, numbers and their lists and maps come here
	return hex.EncodeToString(sum.Sum(nil))
}

type treeVersion struct {
	dir       string
	precision workspace.Precision
}

// question digests all that the agent is given. Each text goes through spell first.
func (t *trial) question(precision workspace.Precision, spell func(string) string) (string, error) {
	fixtures, err := t.digests.Of(t.fixtures, precision)
	if err != nil {
		return "", err
	}
	var skills, servers []string
	for _, installed := range t.job.Skills {
		content, err := t.skillDigest(installed.Skill, precision)
		if err != nil {
			return "", err
		}
		skills = append(skills, installed.Folder, content)
	}
	for _, server := range t.servers {
		servers = append(servers, mcp.Fingerprint(server))
	}
	env := map[string]string{}
	for name, value := range t.job.Env {
		if precision != workspace.Exact && secret.IsCredentialName(name) {
			value = "" // whoever replays need not have it
		}
		env[name] = spell(value)
	}
	job := t.job
	return digest(keyVersion, mapped(job.Prompts, spell), mapped(t.call.Args.Strings("setup"), spell), env, fixtures, skills, servers,
		job.Network, job.Access, job.StopAt, job.MaxTurns, job.Trial, t.call.WithoutSkill), nil
}

// skillDigest leaves the body out for a trigger case: a model picks a skill before it has seen that.
func (t *trial) skillDigest(s *skill.Skill, precision workspace.Precision) (string, error) {
	if t.call.Trigger != "" && s.Description != "" && len(s.Problems) == 0 {
		return s.RawFrontmatter, nil
	}
	return t.treeSums.try(treeVersion{s.Dir, precision}, func() (string, error) {
		scan, err := t.scanSkill(s.Dir)
		if err != nil {
			return "", err
		}
		return t.digests.Of(scan.Tree, precision)
	})
}

func (t *trial) computeCacheKey(ctx context.Context) (string, error) {
	question, err := t.question(workspace.Exact, func(text string) string { return text })
	if err != nil {
		return "", err
	}
	settings, err := t.hostDigest(ctx, t.host)
	return digest(question, settings), err
}

// hostDigest takes the program's size and time for its version, so that a cached run seldom starts anything.
// Credentials are left out: a renewed key is the same model.
func (t *trial) hostDigest(ctx context.Context, h *hostChoice) (string, error) {
	login := h.Login()
	for name := range login {
		if secret.IsCredentialName(name) {
			delete(login, name)
		}
	}
	settings := digest(h.Kind.Name, h.Model, h.Command, h.Dir, h.Events, h.Sandbox, login)
	return t.hostSums.try(settings, func() (string, error) {
		program, err := h.Program()
		if err != nil {
			return "", fmt.Errorf("host %q: %w", h.Name, err)
		}
		limited, cancel := context.WithTimeout(ctx, min(t.call.Timeout, versionTimeout))
		defer cancel()
		return digest(settings, program, fileVersion(program), h.LaunchedVersion(limited, t.options.Runner, program), h.UserChoices()), nil
	})
}

func fileVersion(path string) string {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return ""
	}
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano())
}

func mapped(texts []string, change func(string) string) []string {
	changed := make([]string, len(texts))
	for i, text := range texts {
		changed[i] = change(text)
	}
	return changed
}
