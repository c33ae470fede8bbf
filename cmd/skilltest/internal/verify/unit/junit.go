package unit

import (
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"strings"
)

type testCase struct {
	Name     string    `xml:"name,attr"`
	Class    string    `xml:"classname,attr"`
	Failures []problem `xml:"failure"`
	Errors   []problem `xml:"error"`
	Skipped  []problem `xml:"skipped"`
}

type problem struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// ReadJUnit reads a JUnit XML report. It counts the test cases, at any depth, as runners disagree on what the totals mean.
func ReadJUnit(report string) (Summary, error) {
	var summary Summary
	decoder := xml.NewDecoder(strings.NewReader(strings.Map(dropControl, report)))
	decoder.Strict = false
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	for isReport := false; ; {
		token, err := decoder.Token()
		switch {
		case errors.Is(err, io.EOF) && !isReport:
			return summary, errors.New("it is not a JUnit report")
		case errors.Is(err, io.EOF):
			return summary, nil
		case err != nil:
			return summary, err
		}
		element, _ := token.(xml.StartElement)
		isReport = isReport || strings.HasPrefix(element.Name.Local, "testsuite")
		if element.Name.Local == "testcase" {
			var test testCase
			if err := decoder.DecodeElement(&test, &element); err != nil {
				return summary, err
			}
			summary.count(test)
		}
	}
}

// dropControl drops what some runners copy from a test's output though XML forbids it, such as colour codes' escape.
func dropControl(r rune) rune {
	if r < ' ' && r != '\n' && r != '\t' {
		return -1
	}
	return r
}

func (s *Summary) count(test testCase) {
	switch problems := append(test.Failures, test.Errors...); {
	case len(test.Skipped) > 0 && len(test.Errors) == 0: // Node marks a failing "todo" test as both
		s.Skipped++
	case len(problems) > 0:
		s.fail(strings.TrimSpace(test.Class+" "+test.Name), cmp.Or(strings.TrimRight(problems[0].Text, " \t\n"), problems[0].Message))
	default:
		s.Passed++
	}
}
