package result

import "strings"

// Status is how a case ended.
type Status string

const (
	Pass    Status = "pass"
	Fail    Status = "fail"
	Error   Status = "error" // the run broke, not the subject
	Skip    Status = "skip"
	Pending Status = "pending" // nothing to judge yet, or the budget ran out
)

// Case is the result of one case.
type Case struct {
	ID         string    `json:"id"` // FILE:NAME, with @HOST after it in a host matrix
	Name       string    `json:"name"`
	Status     Status    `json:"status"`
	DurationMS float64   `json:"duration_ms"`
	Attempts   int       `json:"attempts"`
	Degraded   bool      `json:"degraded"` // passed through its fallback
	Reason     string    `json:"reason"`
	Failures   []Failure `json:"failures"`

	Group   string   `json:"group"` // a Group's ID
	File    string   `json:"file"`  // the FILE part of ID
	Suite   string   `json:"suite,omitempty"`
	Action  string   `json:"action,omitempty"`
	Tags    []string `json:"tags,omitempty"`
	Needs   []string `json:"needs,omitempty"` // IDs of the cases and Joins that it waits for
	Index   int      `json:"index"`           // written order within the whole plan
	StartMS float64  `json:"start_ms"`        // since the run began

	// CountsAs is set on a blocked case to the status of what blocked it. A
	// skipped case without it is left out of the pass rate.
	CountsAs Status `json:"counts_as,omitempty"`
	Optional bool   `json:"optional,omitempty"`
	Critical bool   `json:"critical,omitempty"`
	Teardown bool   `json:"teardown,omitempty"`

	*Detail
}

// Detail holds what most passing cases lack, so that they stay small. It may be nil.
type Detail struct {
	Description string     `json:"description,omitempty"`
	Covers      []string   `json:"covers,omitempty"`
	BlockedBy   string     `json:"blocked_by,omitempty"` // ID of the case that kept this one from running
	Position    *Position  `json:"position,omitempty"`   // of the case block, if it did not pass
	Via         []Position `json:"via,omitempty"`        // the use blocks that led here, innermost first
	Evidence    []Evidence `json:"evidence,omitempty"`
	Rerun       string     `json:"rerun,omitempty"`
	Agent       *Agent     `json:"agent,omitempty"`
}

// FailFastPrefix starts the reason of a case that --fail-fast kept from running.
const FailFastPrefix = "--fail-fast: "

// CutOff reports whether the run ended before the case, which then says nothing about its subject.
func (c *Case) CutOff() bool { return c.Status == Skip && strings.HasPrefix(c.Reason, FailFastPrefix) }

// Details returns the case's detail for reading, empty where it has none.
func (c *Case) Details() Detail {
	if c.Detail == nil {
		return Detail{}
	}
	return *c.Detail
}

// EnsureDetail returns the case's detail for writing.
func (c *Case) EnsureDetail() *Detail {
	if c.Detail == nil {
		c.Detail = &Detail{}
	}
	return c.Detail
}

// Join is a point of the graph that waits for several cases, such as the end
// of a suite. It keeps the number of edges linear.
type Join struct {
	ID    string   `json:"id"`
	Needs []string `json:"needs"`
}
