// Package secret finds credentials and masks them in text and in results.
package secret

import (
	"encoding/base64"
	"strings"
	"sync"
)

// Mark stands where a secret was.
const Mark = "***"

// shortest is the length from which a value is masked wherever it appears.
const shortest = 6

// Masker remembers the secrets of one run. The zero value is ready, and it is
// safe for concurrent use.
type Masker struct {
	mu      sync.RWMutex
	known   map[string]struct{}
	pending []string // not in the index yet: most runs never need most of it
	index   index
	given   map[string]bool            // secrets that look like examples, but that the run really uses
	named   map[string]map[string]bool // name → the values that are masked only there
}

// Add remembers a secret and its parts: the token after a scheme such as
// Bearer, each cookie's value, each line. A value that is very short, or a
// common word, is left to its key.
func (m *Masker) Add(value string) {
	if _, token := cutScheme(strings.TrimSpace(value)); token != "" && isExample(token) {
		m.mu.Lock()
		if m.given == nil {
			m.given = map[string]bool{}
		}
		m.given[strings.Clone(token)] = true
		m.mu.Unlock()
	}
	if m.add(value) {
		m.Learn(value)
	}
}

// add reports whether the value is new.
func (m *Masker) add(value string) bool {
	value = strings.TrimSpace(value)
	if scheme, token := cutScheme(value); isDistinctive(token) && scheme != "" {
		m.addBasic(scheme, token)
		value = token
	}
	if !isDistinctive(value) || !m.remember(value) {
		return false
	}
	if strings.Contains(value, "\n") {
		m.addLines(value)
	}
	for _, cookie := range cookieValues(value) {
		m.add(cookie)
	}
	return true
}

// AddNamed is Add for a secret, such as a sensitive variable, that is masked
// at that name even if it is very short and the name has no credential word.
func (m *Masker) AddNamed(name, value string) {
	m.Add(value)
	if value == "" || isDistinctive(value) {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.named == nil {
		m.named = map[string]map[string]bool{}
	}
	if name = strings.ToLower(name); m.named[name] == nil {
		m.named[name] = map[string]bool{}
	}
	m.named[name][strings.Clone(value)] = true
}

// Notice adds a value if its name is a credential's, and else learns from it.
func (m *Masker) Notice(name, value string) {
	if !IsCredentialName(name) {
		m.Learn(value)
	} else if !isFigure(name, value) {
		m.Add(value)
	}
}

// AddEnviron notices each NAME=value.
func (m *Masker) AddEnviron(environ []string) {
	for _, entry := range environ {
		name, value, _ := strings.Cut(entry, "=")
		m.Notice(name, value)
	}
}

// Learn remembers the values that stand at credential keys in a text: JSON,
// even nested or cut off, headers, queries, forms, NAME=value and URLs' passwords.
func (m *Masker) Learn(text string) {
	for _, password := range urlPasswords(text) {
		m.addEncoded(text[password.start:password.end])
	}
	if !hasCredentialWord(text) {
		return
	}
	for range deepestEncoding {
		for found := range keyedValues(text, IsCredentialName) {
			m.addKeyed(found, text)
		}
		inner, changed := decode(text, backslashes())
		if !changed {
			return
		}
		text = inner.text
	}
}

// LearnSome is Learn for a text that may be large, such as a reply. It reads the first MiB.
func (m *Masker) LearnSome(text string) { m.Learn(text[:min(len(text), 1<<20)]) }

func (m *Masker) addKeyed(found keyed, text string) {
	switch value := text[found.start:found.end]; {
	case strings.HasSuffix(text[:found.start], "Basic "):
		m.add("Basic " + value)
	case found.nested && strings.Contains(value, " "): // prose, such as a schema's description
	case found.quoted:
		plain, _ := decode(value, backslashes())
		m.add(plain.text)
	default:
		m.addEncoded(value)
	}
}

// addEncoded adds a value that may or may not be percent-encoded.
func (m *Masker) addEncoded(value string) {
	m.add(value)
	if plain, changed := decode(value, percents()); changed {
		m.add(plain.text)
	}
}

func (m *Masker) addBasic(scheme, token string) {
	if pair, err := base64.StdEncoding.DecodeString(token); err == nil && strings.EqualFold(scheme, "basic") {
		_, password, _ := strings.Cut(string(pair), ":")
		m.add(password)
	}
}

func (m *Masker) addLines(value string) {
	for line := range strings.Lines(value) {
		if line = strings.TrimSpace(line); isDistinctive(line) && !strings.HasPrefix(line, "-----") {
			m.remember(line)
		}
	}
}

// Count returns the number of secrets that are masked everywhere. It only grows.
func (m *Masker) Count() int {
	m.mu.RLock()
	defer m.mu.RUnlock()
	return len(m.known)
}

// remember reports whether the value is new.
func (m *Masker) remember(value string) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	if _, known := m.known[value]; known {
		return false
	}
	if m.known == nil {
		m.known = map[string]struct{}{}
	}
	value = strings.Clone(value) // or it would keep a whole reply alive
	m.known[value] = struct{}{}
	m.pending = append(m.pending, value)
	return true
}

// readLock takes the read lock, with all that was added before the call in the index.
func (m *Masker) readLock() {
	m.mu.RLock()
	if len(m.pending) == 0 {
		return
	}
	m.mu.RUnlock()
	m.mu.Lock()
	for _, value := range m.pending {
		m.index.add(value)
	}
	m.pending = nil
	m.mu.Unlock()
	m.mu.RLock()
}
