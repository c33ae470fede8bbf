package result

// Interval is a 95% confidence interval of a rate.
type Interval struct {
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// Rate is a share of some cases or trials.
type Rate struct {
	Count    int      `json:"count"`
	Of       int      `json:"of"`
	Value    float64  `json:"value"`
	Interval Interval `json:"interval"`
}

// Noise says that a threshold lies inside a pass rate's interval.
type Noise struct {
	Threshold float64 `json:"threshold"`
	// Trials is about how many in all would settle it at the present rate. It
	// is 0 where the rate is too close to the threshold for any number to.
	Trials int `json:"trials"`
}

// Triggers measures the cases made by triggers blocks. A rate of nothing is nil.
type Triggers struct {
	Precision *Rate `json:"precision"` // of the queries that loaded the skill, those that should
	Recall    *Rate `json:"recall"`    // of the queries that should load it, those that did
}

// Ablation compares a group's agent cases with and without the skill.
type Ablation struct {
	// With and Without cover the cases that were judged both ways, and are nil if none was.
	With    *Rate   `json:"with"`
	Without *Rate   `json:"without"`
	Lift    float64 `json:"lift"` // With minus Without
	// Extra is what the skill adds to one trial of each of those cases. It may be negative.
	Extra        Usage    `json:"extra"`
	ProveNothing []string `json:"prove_nothing,omitempty"` // IDs of cases that pass without the skill
	Unjudged     []string `json:"unjudged,omitempty"`      // IDs of cases left out, as one side was not judged
}

// Repeat is what a further pass over an agent case came to.
type Repeat struct {
	Status Status `json:"status"`
	Reason string `json:"reason,omitempty"`
	Passed int    `json:"passed"`
	Failed int    `json:"failed"`
	Vetoed bool   `json:"vetoed,omitempty"` // a trial called a tool in not_tools
	Usage
}
