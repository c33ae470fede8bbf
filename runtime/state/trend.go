package state

import (
	"cmp"
	"maps"
	"slices"

	"skilltest/runtime/result"
)

// Trends returns every group, by name, over at most its last runs.
func (h *History) Trends(last int) []result.Trend {
	points, entries := map[string][]result.Point{}, map[string][]GroupEntry{}
	for _, run := range h.Entries {
		for _, g := range run.Groups {
			points[g.ID] = append(points[g.ID], result.Point{
				Time: run.Time, Verdict: g.Verdict, PassRate: g.PassRate, Partial: g.Partial, MeanMS: g.MeanMS, Usage: g.Usage,
			})
			entries[g.ID] = append(entries[g.ID], g)
		}
	}
	trends := make([]result.Trend, 0, len(entries))
	for id, runs := range entries {
		from, newest := max(0, len(runs)-last), runs[len(runs)-1]
		trends = append(trends, result.Trend{
			ID: id, Name: cmp.Or(newest.Name, id), Host: newest.Host, Runs: points[id][from:], Flaky: flakyCases(runs[from:]),
		})
	}
	slices.SortFunc(trends, func(a, b result.Trend) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.ID, b.ID)) })
	return trends
}

func flakyCases(runs []GroupEntry) []result.Flaky {
	seenIn := map[string]map[string]bool{} // case ID → digests of the sets of cases that hold it
	for _, run := range runs {
		for _, id := range slices.Concat(run.Failed, run.Mixed) {
			if seenIn[id] == nil {
				seenIn[id] = map[string]bool{}
			}
			seenIn[id][run.Cases] = run.Cases != ""
		}
	}
	flaky := []result.Flaky{}
	for _, id := range slices.Sorted(maps.Keys(seenIn)) {
		// One flip is a break or a fix.
		if record := follow(id, runs, seenIn[id]); record.Flips > 1 || record.Mixed > 0 {
			flaky = append(flaky, record)
		}
	}
	return flaky
}

func follow(id string, runs []GroupEntry, seenIn map[string]bool) result.Flaky {
	record, failedLast := result.Flaky{ID: id}, false
	for _, run := range runs {
		failed := slices.Contains(run.Failed, id)
		if slices.Contains(run.Mixed, id) {
			record.Mixed++
		}
		if !failed && (!seenIn[run.Cases] || slices.Contains(run.Unjudged, id)) {
			continue
		}
		if failed {
			record.Failed++
		}
		if record.Runs > 0 && failed != failedLast {
			record.Flips++
		}
		record.Runs, failedLast = record.Runs+1, failed
	}
	return record
}
