package dsl

// Limits on a spec. Each is far above real use and is stated in docs/limits.md.
const (
	maxDataBytes = 64 << 20 // a spec, a file that it reads, or any one string
	maxNesting   = 200
	maxValues    = 5_000_000 // in one attribute
	maxSteps     = 2_000_000 // of the for loops and ranges in one attribute
	maxExponent  = 1000      // cty takes seconds to print a number such as 1e3000000

	// MaxCases bounds what for_each and use may expand to.
	MaxCases = 1_000_000
	// MaxUseDepth bounds how deeply shared suites may use one another.
	MaxUseDepth = 32
)
