package agent

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"skilltest/dsl/skill"
	"skilltest/runtime/action/agent/host"
	"skilltest/runtime/action/agent/workspace"
	"skilltest/runtime/action/mcp"
)

func (t *trial) findSkills() (err error) {
	if t.call.Args.Has("skill") {
		if t.target, err = t.readSkill(t.call.Args.String("skill")); err != nil {
			return fmt.Errorf("skill: %w", err)
		}
	}
	if t.target != nil && !t.call.WithoutSkill {
		t.job.Skills = []host.Skill{{Skill: t.target, Folder: folderFor(t.target), UnderTest: true}}
		if t.call.Trigger != "" {
			t.job.StopAt = t.target.Name
		}
	}
	for _, dir := range t.call.Args.Strings("skills") {
		neighbour, err := t.readSkill(dir)
		if err == nil {
			err = t.addNeighbour(neighbour)
		}
		if err != nil {
			return fmt.Errorf("skills: %w", err)
		}
	}
	return nil
}

func (t *trial) readSkill(dir string) (*skill.Skill, error) {
	if skill.IsFile(filepath.Base(dir)) {
		dir = filepath.Dir(dir)
	}
	return t.skills.try(dir, func() (*skill.Skill, error) { return skill.Read(dir) })
}

// addNeighbour passes over the skill under test, so that one list can serve a whole tree of skills.
func (t *trial) addNeighbour(neighbour *skill.Skill) error {
	others := t.job.Skills
	if t.target != nil {
		others = append(slices.Clip(others), host.Skill{Skill: t.target, Folder: folderFor(t.target)})
	}
	for _, other := range others {
		if other.Dir == neighbour.Dir {
			return nil
		}
		if other.Name == neighbour.Name || other.Folder == folderFor(neighbour) {
			return fmt.Errorf("%s and %s are both named %s", other.Dir, neighbour.Dir, other.Folder)
		}
	}
	t.job.Skills = append(t.job.Skills, host.Skill{Skill: neighbour, Folder: folderFor(neighbour)})
	return nil
}

// folderFor goes by the skill's name, which unlike its folder's is the same in every checkout.
func folderFor(s *skill.Skill) string {
	if filepath.IsLocal(s.Name) && filepath.Base(s.Name) == s.Name && s.Name != "." && !strings.ContainsAny(s.Name, ` :\`) {
		return s.Name
	}
	return filepath.Base(s.Dir)
}

func (t *trial) findServers() error {
	for _, name := range t.call.Args.Strings("mcp_servers") {
		server, err := t.call.Blocks.Get(mcp.ServerKind, name)
		if err != nil {
			return err
		}
		mcp.NoticeSecrets(server, t.options.Masker)
		t.servers = append(t.servers, server)
	}
	return nil
}

func (t *trial) scanSkill(dir string) (*workspace.Scan, error) {
	return t.scans.try(dir, func() (*workspace.Scan, error) { return workspace.ScanSkill(dir) })
}

// tree lists the workspace as it starts. A trigger case ends before a skill's other files could matter.
func (t *trial) tree() (tree workspace.Tree, err error) {
	if t.host.Kind.IsAgentProgram() {
		tree = workspace.Repository()
	}
	for _, installed := range t.job.Skills {
		scan, err := t.scanSkill(installed.Dir)
		if err != nil {
			return nil, err
		}
		files := scan.Tree
		if t.call.Trigger != "" {
			files = scan.Only(filepath.Base(installed.File))
		}
		tree = append(tree, files.Under(path.Join(t.host.Kind.SkillsDir, installed.Folder))...)
	}
	return append(tree, t.fixtures...), nil
}
