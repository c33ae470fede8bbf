package result

// Agent is what the trials of one case came to.
type Agent struct {
	Planned int     `json:"planned"`
	MinPass int     `json:"min_pass"`
	Passed  int     `json:"passed"`
	Trials  []Trial `json:"trials"` // of the last attempt
	Usage           // of every attempt, reused trials included
	// Trigger is "should" or "should_not" for a case made by a triggers block.
	Trigger string `json:"trigger,omitempty"`

	Confirm *Repeat `json:"confirm,omitempty"`       // the confirming trials of a case that flipped
	Without *Repeat `json:"without_skill,omitempty"` // under --ablate
}

// Trial is one run of an agent.
type Trial struct {
	Number     int      `json:"number"`
	Status     Status   `json:"status"`
	Host       string   `json:"host"`
	Source     Source   `json:"source"`
	DurationMS float64  `json:"duration_ms"`
	Triggered  *bool    `json:"triggered,omitempty"`
	Skills     []string `json:"skills,omitempty"`
	Tools      []string `json:"tools,omitempty"`
	Note       string   `json:"note,omitempty"` // such as a recording's label, or where --keep left the workspace
	Usage
}

// Source says where a trial came from.
type Source string

const (
	Live     Source = "live"
	Cached   Source = "cached"
	Recorded Source = "recorded"
	Supplied Source = "results" // read from a results file
)

// Usage is what a host reported. What it did not report is nil, not zero.
type Usage struct {
	Tokens  *int64   `json:"tokens,omitempty"`
	CostUSD *float64 `json:"cost_usd,omitempty"`
}

// Add returns the sum of what either side reported.
func (u Usage) Add(other Usage) Usage {
	return Usage{Tokens: addReported(u.Tokens, other.Tokens), CostUSD: addReported(u.CostUSD, other.CostUSD)}
}

func addReported[T int64 | float64](a, b *T) *T {
	switch {
	case a == nil:
		return b
	case b == nil:
		return a
	}
	return new(*a + *b)
}
