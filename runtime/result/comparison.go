package result

// Comparison says how a run differs from a baseline. Its lists are in written order.
type Comparison struct {
	Baseline string `json:"baseline"` // the file's name
	Change          // of the whole run
	// Caveats say why Change covers only a part, or what else to bear in mind.
	Caveats []string `json:"caveats,omitempty"`

	NewlyFailing []CaseChange `json:"newly_failing"` // the regressions
	// Unconfirmed are agent cases that flipped and have had no confirming trials.
	Unconfirmed []CaseChange `json:"unconfirmed,omitempty"`
	// Noise are agent cases that flipped and passed their confirming trials, and what they blocked.
	Noise []CaseChange `json:"noise,omitempty"`
	// Unjudged passed in the baseline, and are now skipped, pending or errors.
	Unjudged []CaseChange `json:"unjudged,omitempty"`
	Fixed    []CaseChange `json:"fixed"`
	Added    []CaseChange `json:"added"`
	Removed  []CaseChange `json:"removed"`
}

// Change holds the figures of a run or a group, before and after.
type Change struct {
	// Partial says that either side was cut or incomplete. The figures then
	// cover only the cases that both sides judged.
	Partial          bool   `json:"partial"`
	PassRate         *Shift `json:"pass_rate,omitempty"`
	DurationMS       *Shift `json:"duration_ms,omitempty"` // summed over cases
	CostUSD          *Shift `json:"cost_usd,omitempty"`
	Tokens           *Shift `json:"tokens,omitempty"`
	Regressions      int    `json:"regressions"`
	UnconfirmedCount int    `json:"unconfirmed_count,omitempty"`
}

// Shift is a figure that both sides have.
type Shift struct {
	Before float64 `json:"before"`
	After  float64 `json:"after"`
	Delta  float64 `json:"delta"`
}

// CaseChange is one case, before and after. The side that lacks it has no status.
type CaseChange struct {
	ID     string `json:"id"`
	Name   string `json:"name"`
	Group  string `json:"group"`
	Before Status `json:"before,omitempty"`
	After  Status `json:"after,omitempty"`
	Note   string `json:"note,omitempty"` // such as "passed 6 of 7 confirming trials"
}
