// Package unit reads the results that test runners write for machines.
package unit

import (
	"fmt"
	"strings"
)

// Summary is what a runner reported.
type Summary struct {
	Passed, Skipped int
	Failures        []Failure
}

// Failure is a test that failed, or a file or package whose tests could not run.
type Failure struct{ Name, Output string }

// Add adds the tests of another report.
func (s *Summary) Add(other Summary) {
	s.Passed, s.Skipped, s.Failures = s.Passed+other.Passed, s.Skipped+other.Skipped, append(s.Failures, other.Failures...)
}

func (s Summary) String() string {
	return fmt.Sprintf("%d passed, %d failed, %d skipped", s.Passed, len(s.Failures), s.Skipped)
}

func (s *Summary) fail(name, output string) {
	s.Failures = append(s.Failures, Failure{name, strings.TrimRight(strings.TrimLeft(output, "\r\n"), " \t\r\n")})
}
