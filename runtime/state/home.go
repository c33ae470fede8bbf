// Package state keeps what outlives a run: the trial cache, recordings, the last run and the history.
package state

import (
	"fmt"
	"os"
	"path/filepath"
)

// HomeVariable names the environment variable that moves the state folder.
const HomeVariable = "SKILLTEST_HOME"

// Home returns the state folder, which may not exist yet.
func Home() (string, error) {
	if home := os.Getenv(HomeVariable); home != "" {
		return filepath.Abs(home)
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("no folder to keep state in (%w); set %s", err, HomeVariable)
	}
	return filepath.Join(cache, "skilltest"), nil
}
