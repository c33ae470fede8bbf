package result

import "time"

// Trend is one group over its last runs.
type Trend struct {
	ID    string  `json:"id"`
	Name  string  `json:"name"`
	Host  string  `json:"host,omitempty"`
	Runs  []Point `json:"runs"` // oldest first
	Flaky []Flaky `json:"flaky"`
}

// Point is a group's figures in one run.
type Point struct {
	Time     time.Time `json:"time"`
	Verdict  Verdict   `json:"verdict"`
	PassRate *float64  `json:"pass_rate"`
	Partial  bool      `json:"partial"`
	MeanMS   float64   `json:"mean_ms"`
	Usage
}

// Flaky is a case that went back and forth between runs, or whose trials disagreed.
type Flaky struct {
	ID     string `json:"id"`
	Runs   int    `json:"runs"` // in which it is known to have been judged
	Failed int    `json:"failed"`
	Flips  int    `json:"flips"`
	Mixed  int    `json:"mixed"` // runs in which its trials disagreed
}
