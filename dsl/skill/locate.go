package skill

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// HostFolders returns the hidden folders in which hosts keep skills; discovery enters them.
func HostFolders() []string {
	return []string{".claude", ".agents", ".agent", ".codex", ".gemini", ".opencode", ".cursor", ".github", ".copilot", ".windsurf"}
}

// Locate returns the folder that an argument means. An existing path is taken
// as it is (a SKILL.md stands for its folder), so it may be a tree of skills. A
// bare name is looked up in the hosts' project and user skill folders.
func Locate(nameOrPath string) (dir string, err error) {
	info, err := os.Stat(nameOrPath)
	switch {
	case err == nil && info.IsDir():
		return nameOrPath, nil
	case err == nil && IsFile(info.Name()):
		return filepath.Dir(nameOrPath), nil
	case err == nil:
		return "", fmt.Errorf("%s is neither a folder nor a %s", nameOrPath, FileName)
	case !os.IsNotExist(err):
		return "", err
	case nameOrPath == "" || strings.ContainsAny(nameOrPath, `/\`):
		return "", fmt.Errorf("%w: %s does not exist", ErrNotFound, nameOrPath)
	}
	switch found := installed(nameOrPath); len(found) {
	case 0:
		return "", fmt.Errorf("%w for %q: it is neither a folder here nor a name in a host's skill folder, such as .claude/skills or ~/.claude/skills", ErrNotFound, nameOrPath)
	case 1:
		return found[0], nil
	default:
		return "", fmt.Errorf("%d skills are named %q; give the path of one:\n  %s", len(found), nameOrPath, strings.Join(found, "\n  "))
	}
}

// installed lists the distinct skills in a folder of this name, else those whose frontmatter has it, nearest first.
func installed(name string) []string {
	folders := skillFolders()
	var candidates []string
	for _, parent := range folders {
		candidates = append(candidates, filepath.Join(parent, name))
	}
	if dirs := distinctSkills(candidates); len(dirs) > 0 {
		return dirs
	}
	for _, parent := range folders {
		entries, _ := os.ReadDir(parent) // most of these folders do not exist
		for _, entry := range entries {
			dir := filepath.Join(parent, entry.Name())
			if s, err := Read(dir); err == nil && s.Name == name {
				candidates = append(candidates, dir)
			}
		}
	}
	return distinctSkills(candidates)
}

// distinctSkills keeps the folders that hold a skill, and one of those that are links to the same.
func distinctSkills(candidates []string) (dirs []string) {
	var seen []os.FileInfo
	for _, dir := range candidates {
		file, err := Find(dir)
		if err != nil {
			continue
		}
		info, err := os.Stat(file)
		if err == nil && !slices.ContainsFunc(seen, func(other os.FileInfo) bool { return os.SameFile(info, other) }) {
			dirs, seen = append(dirs, dir), append(seen, info)
		}
	}
	return dirs
}

func skillFolders() []string {
	var folders []string
	add := func(root string) {
		for _, host := range HostFolders() {
			folders = append(folders, filepath.Join(root, host, "skills"))
		}
	}
	for _, root := range projectRoots() {
		folders = append(folders, filepath.Join(root, "skills"))
		add(root)
	}
	if home, err := os.UserHomeDir(); err == nil {
		add(home)
		folders = append(folders, filepath.Join(home, ".config", "opencode", "skills"))
	}
	return folders
}

// projectRoots is the working directory and, in a repository, its parents up to the root.
func projectRoots() []string {
	dir, err := os.Getwd()
	if err != nil {
		return nil
	}
	var roots []string
	for {
		roots = append(roots, dir)
		if _, err := os.Stat(filepath.Join(dir, ".git")); err == nil {
			return roots
		}
		if filepath.Dir(dir) == dir {
			return roots[:1]
		}
		dir = filepath.Dir(dir)
	}
}
