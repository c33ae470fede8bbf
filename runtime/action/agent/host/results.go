package host

import "errors"

// ResultsKind names the kind of host that is no program, but a file of results that someone filled in.
const ResultsKind = "results"

func resultsKind() Kind {
	return Kind{Name: ResultsKind, NoCost: true, open: func(*session) (driver, error) {
		return nil, errors.New("a results file cannot be asked anything")
	}}
}
