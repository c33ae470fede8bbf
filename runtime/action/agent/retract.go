package agent

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"

	"skilltest/runtime/secret"
	"skilltest/runtime/state"
)

// keptFiles are the cache entries and recordings of a run. A value in one may turn
// out to be a secret only later, as when a case saves the agent's answer as a token.
type keptFiles struct {
	mu    sync.Mutex
	known map[string]int // by path: how many secrets were known before it was checked
}

func (k *keptFiles) add(path string, known int) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.known == nil {
		k.known = map[string]int{}
	}
	k.known[path] = known
}

// retract removes those that hold a secret. A lost recording is worth an error.
func (k *keptFiles) retract(masker *secret.Masker) (err error) {
	recordings := 0
	for path, known := range k.known {
		if known == masker.Count() {
			continue
		}
		if data, _ := os.ReadFile(path); masker.HoldsKnown(string(data)) {
			if err = errors.Join(err, os.Remove(path)); strings.HasSuffix(path, state.RecordingSuffix) {
				recordings++
			}
		}
	}
	if recordings > 0 {
		err = errors.Join(err, fmt.Errorf("trials not recorded, as they showed what proved to be a secret: %d", recordings))
	}
	return err
}
