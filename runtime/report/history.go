package report

import (
	"slices"

	"skilltest/runtime/result"
)

// flakyListed is how many flaky cases are named without -v.
const flakyListed = 50

// History writes each group's trend, then the flaky cases.
func (t *Terminal) History(trends []result.Trend) {
	t.conclude(func(p *page) {
		p.trends(trends)
		p.flakyCases(trends)
	})
}

func (p *page) trends(trends []result.Trend) {
	var heading []span
	for _, title := range []string{"group", "runs", "trend", "pass rate", "mean time", "cost", "last run", ""} {
		heading = append(heading, span{dim, title})
	}
	rows := [][]span{heading}
	for _, trend := range trends {
		newest := trend.Runs[len(trend.Runs)-1]
		whole := slices.DeleteFunc(slices.Clone(trend.Runs), func(run result.Point) bool { return !isWhole(run) })
		rows = append(rows, []span{
			plain(trend.Name + when(trend.Host != "", " @"+trend.Host)), plain(number(len(trend.Runs))), plain(sparkline(trend.Runs)),
			firstToLast(whole, func(run result.Point) string { return percent(*run.PassRate) }),
			firstToLast(whole, func(run result.Point) string { return Duration(run.MeanMS) }),
			firstToLast(whole, func(run result.Point) string { return cost(run.CostUSD) }),
			verdictLabel(newest.Verdict), {dim, newest.Time.Local().Format("2006-01-02 15:04") + when(newest.Partial, " (partial)")},
		})
	}
	p.table(0, rows)
}

// isWhole says whether a run's figures can stand beside those of others.
func isWhole(run result.Point) bool {
	return !run.Partial && run.PassRate != nil && run.Verdict != result.Incomplete
}

// sparkline has a bar for each whole run, which is full only at 100%, and a dot for the others.
func sparkline(runs []result.Point) string {
	bars := []rune("▁▂▃▄▅▆▇█")
	line := make([]rune, len(runs))
	for i, run := range runs {
		line[i] = '·'
		if isWhole(run) {
			line[i] = bars[int(min(max(*run.PassRate, 0), 1)*float64(len(bars)-1))]
		}
	}
	return string(line)
}

func firstToLast(runs []result.Point, figure func(result.Point) string) span {
	if len(runs) == 0 {
		return span{}
	}
	first, last := figure(runs[0]), figure(runs[len(runs)-1])
	return plain(when(first != last && first != "" && last != "", first+" → ") + last)
}

func (p *page) flakyCases(trends []result.Trend) {
	var rows [][]span
	for _, trend := range trends {
		for _, c := range trend.Flaky {
			rows = append(rows, []span{plain(c.ID), {dim, joinPresent(", ",
				when(c.Failed > 0, "failed "+number(c.Failed)+" of "+Plural(c.Runs, "run")),
				when(c.Flips > 0, "flipped "+Plural(c.Flips, "time")),
				when(c.Mixed > 0, "its trials disagreed in "+Plural(c.Mixed, "run")))}})
		}
	}
	p.gap()
	if len(rows) == 0 {
		p.line(0, span{dim, "no flaky case"})
		return
	}
	p.line(0, span{yellow, Plural(len(rows), "flaky case")})
	shown := p.firstOf(len(rows), flakyListed)
	p.table(2, rows[:shown])
	p.more(2, len(rows)-shown)
}
