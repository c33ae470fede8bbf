package secret

import (
	"regexp"
	"sync"
)

type sourcePatterns struct{ header, variable, sensitive, quoted *regexp.Regexp }

var patterns = sync.OnceValue(func() sourcePatterns {
	return sourcePatterns{
		header:    regexp.MustCompile(`(?m)^[ \t]*\w+[ \t]+["{\w]`),
		variable:  regexp.MustCompile(`^\s*variable\s+"?([\w-]+)"?`),
		sensitive: regexp.MustCompile(`sensitive\W+true`),
		quoted:    regexp.MustCompile(`(description\W+)?"((?:[^"\\\n]|\\.)*)"?`),
	}
})

// LearnSpec remembers the defaults of the secret variables in a spec that could
// not be parsed, and whose lines an error is about to show.
func (m *Masker) LearnSpec(text string) {
	p := patterns()
	starts := append(p.header.FindAllStringIndex(text, -1), []int{len(text)})
	for i := range len(starts) - 1 {
		block := text[starts[i][0]:starts[i+1][0]]
		if head := p.variable.FindStringSubmatch(block); head != nil && (IsCredentialName(head[1]) || p.sensitive.MatchString(block)) {
			m.AddQuoted(block[len(head[0]):])
		}
	}
}

// AddQuoted adds each quoted string of a piece of HCL, apart from a description. It need not be closed.
func (m *Masker) AddQuoted(text string) {
	for _, found := range patterns().quoted.FindAllStringSubmatch(text, -1) {
		if found[1] == "" && !isStandIn(found[2]) {
			m.Add(found[2])
		}
	}
}
