package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"skilltest/runtime/result"
)

// percent writes a rate rounded down, so that it never seems to reach what it
// missed, and with enough digits to be seen to reach the thresholds that it met.
func percent(rate float64, thresholds ...float64) string {
	for digits := 1; ; digits++ {
		scale := math.Pow10(digits + 2)
		steps := math.Round(rate * scale)
		if steps/scale > rate {
			steps--
		}
		shown := steps / scale
		hides := shown == 0 && rate > 0 ||
			slices.ContainsFunc(thresholds, func(t float64) bool { return rate >= t && shown < t })
		if !hides || digits == 8 {
			return strconv.FormatFloat(steps/math.Pow10(digits), 'f', -1, 64) + "%"
		}
	}
}

// threshold writes a rate that a user chose, with all its digits.
func threshold(rate float64) string { return percent(rate, rate) }

// points writes a difference of two rates.
func points(delta float64) string {
	if delta != 0 && math.Abs(delta) < 0.001 {
		return signed(delta, "<0.1 points")
	}
	return signed(delta, strconv.FormatFloat(math.Round(math.Abs(delta)*1000)/10, 'f', -1, 64)+" points")
}

func signed(value float64, size string) string {
	switch {
	case value < 0:
		return "-" + size
	case value > 0:
		return "+" + size
	}
	return "±" + size
}

func interval(i result.Interval) string {
	return fmt.Sprintf("%.0f–%.0f%%", math.Floor(i.Low*100+1e-9), math.Ceil(i.High*100-1e-9))
}

func share(r *result.Rate) string {
	return fmt.Sprintf("%s (%d/%d, 95%% interval %s)", percent(r.Value), r.Count, r.Of, interval(r.Interval))
}

// Duration writes milliseconds in the unit that suits them.
func Duration(ms float64) string {
	switch seconds := int64(math.Round(ms / 1000)); {
	case ms < 9.95:
		return strconv.FormatFloat(ms, 'f', 1, 64) + "ms"
	case ms < 999.5:
		return strconv.FormatFloat(ms, 'f', 0, 64) + "ms"
	case ms < 59_950:
		return strconv.FormatFloat(ms/1000, 'f', 1, 64) + "s"
	case seconds < 3600:
		return fmt.Sprintf("%dm%02ds", seconds/60, seconds%60)
	default:
		return fmt.Sprintf("%dh%02dm", seconds/3600, seconds/60%60)
	}
}

// number writes an integer with its thousands apart.
func number[T int | int64](n T) string {
	digits := strconv.FormatInt(int64(n), 10)
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Plural counts a noun. One that does not just take an s is followed by its plural.
func Plural[T int | int64](n T, noun string, irregular ...string) string {
	if n != 1 && len(irregular) > 0 {
		return number(n) + " " + irregular[0]
	}
	return number(n) + " " + noun + when(n != 1, "s")
}

// counted is empty where there is nothing to count.
func counted(n int, what string) string {
	if n == 0 {
		return ""
	}
	return number(n) + " " + what
}

// tokens and cost are empty where the host reported nothing, which is not zero.
func tokens(n *int64) string {
	if n == nil {
		return ""
	}
	return Plural(*n, "token")
}

func cost(usd *float64) string {
	switch {
	case usd == nil:
		return ""
	case *usd > 0 && *usd < 0.0001:
		return "<$0.0001"
	case *usd > 0 && *usd < 1:
		return fmt.Sprintf("$%.4f", *usd)
	}
	return fmt.Sprintf("$%.2f", *usd)
}

func usage(u result.Usage) string { return joinPresent(" · ", tokens(u.Tokens), cost(u.CostUSD)) }

func counts(c result.Counts) string {
	return joinPresent(", ", counted(c.Pass, "passed"), counted(c.Fail, "failed"),
		when(c.Error > 0, Plural(c.Error, "error")), counted(c.Skip, "skipped"), counted(c.Pending, "pending"))
}

func statusWord(c *result.Case) string {
	if c.Degraded {
		return "degraded"
	}
	return string(c.Status)
}

// caseTime is empty for a case that did not run.
func caseTime(c *result.Case) string {
	return when(c.Status != result.Skip && c.Status != result.Pending, Duration(c.DurationMS))
}

func caseFlags(c *result.Case) string {
	return joinPresent(", ", when(c.Attempts > 1, Plural(c.Attempts, "attempt")), when(c.Degraded, "by its fallback"),
		when(c.Optional, "optional"), when(c.Critical, "critical"), when(c.Teardown, "teardown"))
}

// listed joins the first few names, and counts the rest.
func listed(names []string) string {
	const limit = 5
	if len(names) <= limit+1 {
		return strings.Join(names, ", ")
	}
	return strings.Join(names[:limit], ", ") + " and " + number(len(names)-limit) + " more"
}
