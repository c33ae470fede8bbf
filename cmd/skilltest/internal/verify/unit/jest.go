package unit

import (
	"encoding/json"
	"errors"
	"path/filepath"
	"strings"
)

type jestReport struct {
	TestResults []struct {
		Name, Status, Message string
		AssertionResults      []struct {
			FullName, Status string
			FailureMessages  []string
		}
	}
}

// ReadJest reads the JSON report of Jest or Vitest.
func ReadJest(report string) (Summary, error) {
	var summary Summary
	var parsed jestReport
	if err := json.Unmarshal([]byte(report), &parsed); err != nil {
		return summary, err
	}
	if parsed.TestResults == nil {
		return summary, errors.New("it has no testResults")
	}
	for _, file := range parsed.TestResults {
		failedBefore := len(summary.Failures)
		for _, test := range file.AssertionResults {
			switch test.Status {
			case "passed":
				summary.Passed++
			case "failed":
				summary.fail(strings.TrimSpace(test.FullName), strings.Join(test.FailureMessages, "\n"))
			default:
				summary.Skipped++
			}
		}
		if file.Status == "failed" && len(summary.Failures) == failedBefore {
			summary.fail(filepath.Base(file.Name), file.Message)
		}
	}
	return summary, nil
}
